package example;

import io.tilewright.Tensor;
import io.tilewright.collective.World;

public final class App {
    public static void main(String[] args) {
        try (World world = World.threads(2)) {
            world.run(comm -> {
                Tensor x = Tensor.zeros(20, 30);
                x.fill(1);
                for (float value : CompiledGram.sumOverRanks(comm, x).toArray()) {
                    if (value != 6) {
                        throw new AssertionError("twice floor(tanh(30) + 2.5) gave " + value);
                    }
                }
            });
        }
    }
}
