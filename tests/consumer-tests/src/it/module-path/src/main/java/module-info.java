module example {
    requires io.tilewright;
}
