module example.layers {
    requires transitive io.tilewright;

    exports example.layers;
}
