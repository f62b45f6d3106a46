module example {
    requires example.layers;
}
