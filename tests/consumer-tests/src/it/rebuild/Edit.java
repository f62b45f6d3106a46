import java.nio.file.Files;
import java.nio.file.Path;

/** Plays the developer between two builds. */
final class Edit {
    public static void main(String[] args) throws Exception {
        Path helper = Path.of("src/main/java/example/Helper.java");
        switch (args[0]) {
            case "change-helper" -> Files.writeString(helper, Files.readString(helper).replace("x.add(x)", "x.mul(x)"));
            case "delete-kernels" -> Files.delete(helper.resolveSibling("Retired.java"));
            default -> throw new IllegalArgumentException(args[0]);
        }
    }
}
