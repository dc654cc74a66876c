import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.POP;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Type;
import org.objectweb.asm.TypeReference;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * A step of the build. It starts every promised method with {@code Objects.requireNonNull} for each argument that is
 * not {@code @Nullable}. NullAway checks our own calls, and this checks a notebook's, without a line in each method.
 */
public final class NullChecks {
    private static final String MESSAGE = " must not be null.";

    private NullChecks() {}

    public static void main(String[] args) throws IOException {
        try (Stream<Path> files = Files.walk(Files.createDirectories(Path.of(args[0])))) {
            for (Path file :
                    files.filter(path -> path.toString().endsWith(".class")).toList()) {
                addChecks(file);
            }
        }
    }

    private static void addChecks(Path file) throws IOException {
        byte[] bytes = Files.readAllBytes(file);
        ClassNode type = new ClassNode();
        new ClassReader(bytes).accept(type, 0);
        boolean done = new String(bytes, StandardCharsets.ISO_8859_1).contains(MESSAGE);
        if (done || (type.access & ACC_PUBLIC) == 0 || type.name.matches(".*/navlab/(io|recording|cli)/.*")) {
            return;
        }
        boolean changed = false;
        for (MethodNode method : type.methods) {
            // Geometry's methods are the innermost loops, and Java's own message names what they read.
            boolean wanted = !method.name.equals("equals")
                    && (method.name.equals("<init>") || !type.name.contains("/geometry/"));
            if (wanted
                    && (method.access & (ACC_PUBLIC | ACC_SYNTHETIC)) == ACC_PUBLIC
                    && method.localVariables != null) {
                InsnList checks = checks(type, method);
                changed |= checks.size() > 0;
                method.instructions.insert(checks);
            }
        }
        if (changed) {
            ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
            type.accept(writer);
            Files.write(file, writer.toByteArray());
        }
    }

    private static InsnList checks(ClassNode type, MethodNode method) {
        String owner = type.name.substring(type.name.lastIndexOf('/') + 1).replace('$', '.');
        String called = method.name.equals("<init>") ? owner : owner + "." + method.name;
        InsnList checks = new InsnList();
        Type[] parameters = Type.getArgumentTypes(method.desc);
        int slot = (method.access & ACC_STATIC) == 0 ? 1 : 0;
        for (int i = 0; i < parameters.length; slot += parameters[i++].getSize()) {
            if (parameters[i].getSort() >= Type.ARRAY && !isNullable(method, i)) {
                checks.add(new VarInsnNode(ALOAD, slot));
                checks.add(new LdcInsnNode(called + ": " + name(method, slot) + MESSAGE));
                checks.add(new MethodInsnNode(
                        INVOKESTATIC,
                        "java/util/Objects",
                        "requireNonNull",
                        "(Ljava/lang/Object;Ljava/lang/String;)Ljava/lang/Object;"));
                checks.add(new InsnNode(POP));
            }
        }
        return checks;
    }

    private static boolean isNullable(MethodNode method, int parameter) {
        int wanted = TypeReference.newFormalParameterReference(parameter).getValue();
        return Stream.ofNullable(method.visibleTypeAnnotations)
                .flatMap(List::stream)
                .anyMatch(mark -> mark.typeRef == wanted && mark.desc.endsWith("/Nullable;"));
    }

    private static String name(MethodNode method, int slot) {
        return method.localVariables.stream()
                .filter(variable -> variable.index == slot)
                .map(variable -> variable.name)
                .findFirst()
                .orElse("an argument");
    }
}
