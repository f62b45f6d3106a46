"use strict";
const all = (root, selector) => [...root.querySelectorAll(selector)];
let place = "";
let loop = "";

const isOwn = node => node.dataset.place === place;
const isCalled = node => node.dataset.callers?.split(" ").includes(place);
const stemming = root => all(root, "[data-place]").filter(node => isOwn(node) || isCalled(node));

// The lines to bring into view: of one loop if a loop was chosen, and otherwise all that stem from the place.
function sought(root) {
  const ofLoop = all(root, "[data-place][data-loop]").filter(node => node.dataset.loop === loop);
  return ofLoop.length > 0 ? ofLoop : stemming(root);
}

function reveal(pane) {
  const visible = sought(pane).filter(node => node.offsetParent);
  // Code says more than the comments that sum it up, and the call of a loop more than the set-up before it.
  const code = visible.filter(node => !/^\s*[/*]/.test(node.textContent));
  const line = code.find(node => node.dataset.loop) ?? code[0] ?? visible[0];
  if (line) pane.scrollTop = line.offsetTop - pane.clientHeight / 2;
}

// A section that shows one kernel or loop after one pass.
function stepper(section) {
  const menu = section.querySelector("select");
  const pane = section.querySelector(".scroll");
  const choices = [...menu.options].filter(option => !option.disabled);
  const listings = [...pane.children];

  function show(index) {
    if (!choices[index]) return;
    choices[index].selected = true;
    listings.forEach((listing, i) => { listing.hidden = i !== index; });
    reveal(pane);
  }

  menu.addEventListener("change", () => show(Number(menu.value)));
  for (const button of all(section, "button")) {
    button.addEventListener("click", () => show(Number(menu.value) + Number(button.value)));
  }
  show(0);

  // Turns to the kernel or loop that has the line, at the same pass if possible.
  return () => {
    const shown = choices[menu.value];
    const lines = sought(pane);
    // The kernel that the line is written in goes before those that call it.
    const calls = node => isOwn(node) ? (node.dataset.callers?.split(" ").length ?? 0) : Infinity;
    const fewest = lines.reduce((least, node) => Math.min(least, calls(node)), Infinity);
    const found = new Set(lines.filter(node => calls(node) === fewest).map(node => node.parentNode));
    const having = choices.filter(choice => found.has(listings[choice.value]));
    if (having.length > 0 && !having.some(choice => choice.parentNode === shown.parentNode)) {
      show(Number((having.find(choice => choice.dataset.pass === shown.dataset.pass) ?? having[0]).value));
    }
  };
}

const steppers = all(document, "#tile-ir, #loop-ir").map(stepper);

function mark(newPlace, newLoop, clickedPane) {
  place = newPlace;
  loop = newLoop;
  // All panes turn to the same loop: the one that was clicked, or else the first that the line is part of.
  loop ||= stemming(document).find(node => node.closest("#loop-ir"))?.dataset.loop ?? "";
  document.getElementById("place").textContent = place + (loop && ", loop " + loop);
  all(document, ".marked, .called").forEach(node => node.classList.remove("marked", "called"));
  stemming(document).forEach(node => node.classList.add(isOwn(node) ? "marked" : "called"));
  steppers.forEach(turn => turn());
  all(document, ".scroll").forEach(pane => pane !== clickedPane && reveal(pane));
}

document.addEventListener("click", event => {
  const node = event.target.closest("[data-place], [data-loop]");
  if (!node) return;
  const pane = node.closest(".scroll");
  // A line that only sets a loop up stands for the loop's first source line.
  const placed = node.dataset.place ? node : all(pane, "[data-place]").find(line => line.dataset.loop === node.dataset.loop);
  mark(placed.dataset.place, node.dataset.loop ?? "", pane);
  history.replaceState(null, "", "#" + encodeURI(place));
});
const followAddress = () => mark(decodeURI(location.hash.slice(1)), "", null);
addEventListener("hashchange", followAddress);
followAddress();
