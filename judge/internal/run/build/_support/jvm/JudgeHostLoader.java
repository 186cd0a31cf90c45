package localjudge;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/** Loads a program's classes for one run, with what would end or damage the JVM turned to JudgeHost. */
final class JudgeHostLoader extends ClassLoader {
    private static final int MOST_PROGRAMS = 128;
    private static final Map<String, Program> programs = new LinkedHashMap<>(16, 0.75f, true);

    private final Program program;

    /** What the runs of one class path share. */
    private static final class Program {
        final URLClassLoader library;
        /** Null stands for a class that the class path lacks. */
        final Map<String, byte[]> classes = new HashMap<>();

        Program(String classPath) throws IOException {
            String[] entries = classPath.split(File.pathSeparator);
            URL[] urls = new URL[entries.length];
            for (int i = 0; i < urls.length; i++) urls[i] = new File(entries[i]).toURI().toURL();
            library = new URLClassLoader(urls);
        }

        synchronized byte[] read(String name) throws IOException {
            if (!classes.containsKey(name)) {
                URL url = library.findResource(name.replace('.', '/').concat(".class"));
                classes.put(name, url == null ? null : redirect(readAll(url)));
            }
            return classes.get(name);
        }
    }

    JudgeHostLoader(String classPath) throws IOException {
        if (!programs.containsKey(classPath)) programs.put(classPath, new Program(classPath));
        program = programs.get(classPath);
        if (programs.size() > MOST_PROGRAMS) programs.remove(programs.keySet().iterator().next()).library.close();
    }

    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        Class<?> loaded = findLoadedClass(name);
        if (loaded != null) return loaded;
        if (name.startsWith("java.") || name.startsWith("localjudge.JudgeHost")) return getParent().loadClass(name);
        // Kotlin's library is large, and keeps what a program leaves behind only in readLine's buffer.
        if (name.startsWith("kotlin.") && !name.startsWith("kotlin.io.")) return program.library.loadClass(name);
        try {
            byte[] code = program.read(name);
            return code == null ? getParent().loadClass(name) : defineClass(name, code, 0, code.length);
        } catch (IOException e) {
            throw new ClassNotFoundException(name, e);
        }
    }

    private static byte[] readAll(URL url) throws IOException {
        ByteArrayOutputStream all = new ByteArrayOutputStream();
        try (InputStream in = url.openStream()) {
            byte[] block = new byte[8192];
            for (int n = in.read(block); n >= 0; n = in.read(block)) all.write(block, 0, n);
        }
        return all.toByteArray();
    }

    private static final int TEXT = 1, CLASS = 7, FIELD = 9, METHOD = 10, POOL_START = 10;

    /** Rewrites the constant pool alone, so that no offset in the code changes. */
    private static byte[] redirect(byte[] code) throws IOException {
        ByteBuffer file = ByteBuffer.wrap(code);
        int count = file.getChar(POOL_START - 2);
        int[] starts = constantStarts(file, count);
        ByteArrayOutputStream result = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(result);
        out.write(code, 0, POOL_START - 2);
        out.writeChar(count + 2);
        for (int i = 1; i < count; i++) {
            int start = starts[i];
            int size = starts[i + 1] - start;
            if (size == 0) continue;
            if (code[start] == TEXT) {
                byte[] text = withoutRuntime(text(file, start)).getBytes(StandardCharsets.ISO_8859_1);
                out.write(TEXT);
                out.writeChar(text.length);
                out.write(text);
            } else if ((code[start] == FIELD || code[start] == METHOD) && isReplaced(file, starts, start)) {
                out.write(code[start]);
                out.writeChar(count + 1);
                out.write(code, start + 3, 2);
            } else {
                out.write(code, start, size);
            }
        }
        out.write(TEXT);
        out.writeUTF("localjudge/JudgeHost");
        out.write(CLASS);
        out.writeChar(count);
        out.write(code, starts[count], code.length - starts[count]);
        return result.toByteArray();
    }

    /** Returns where each constant starts, and last where the pool ends. */
    private static int[] constantStarts(ByteBuffer file, int count) {
        int[] starts = new int[count + 1];
        int at = POOL_START;
        for (int i = 1; i < count; i++) {
            starts[i] = at;
            switch (file.get(at)) {
                case TEXT: at += 3 + file.getChar(at + 1); break;
                case 5: case 6: at += 9; starts[++i] = at; break; // A long or a double takes two places.
                case CLASS: case 8: case 16: case 19: case 20: at += 3; break;
                case 15: at += 4; break;
                default: at += 5;
            }
        }
        starts[count] = at;
        return starts;
    }

    /** Keeps each byte as it is. */
    private static String text(ByteBuffer file, int start) {
        return new String(file.array(), start + 3, file.getChar(start + 1), StandardCharsets.ISO_8859_1);
    }

    private static String withoutRuntime(String text) {
        if (text.equals("java/lang/Runtime")) return "localjudge/JudgeHost$Machine";
        return text.replace("Ljava/lang/Runtime;", "Llocaljudge/JudgeHost$Machine;");
    }

    private static boolean isReplaced(ByteBuffer file, int[] starts, int member) {
        String owner = text(file, starts[file.getChar(starts[file.getChar(member + 1)] + 1)]);
        String name = text(file, starts[file.getChar(starts[file.getChar(member + 3)] + 1)]);
        return owner.equals("java/lang/System") && name.equals("exit")
            || owner.equals("java/io/FileDescriptor") && file.get(member) == FIELD;
    }
}
