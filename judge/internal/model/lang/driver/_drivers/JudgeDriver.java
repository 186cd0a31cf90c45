package localjudge;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;

/**
 * Calls a solution's method. Usage: run|check CLASS NAME RESULT PARAMETER...
 *
 * <p>A run meets no lambda and no + of strings: the first of either takes the JVM 20 ms.
 */
public final class JudgeDriver {
    private static final byte[] buffer = new byte[1 << 16];
    private static int at;
    private static int filled;
    private static OutputStream out;

    public static void main(String[] args) throws Throwable {
        // From Java 18, reflection would otherwise start the method handle machinery.
        System.setProperty("jdk.reflect.useNativeAccessorOnly", "true");
        Class<?> owner = Class.forName(args[1], false, JudgeDriver.class.getClassLoader());
        Method method = find(owner, args);
        Constructor<?>[] constructors = Modifier.isStatic(method.getModifiers()) ? new Constructor<?>[0] : constructors(owner);
        if (args[0].equals("check")) return;

        Type[] types = method.getGenericParameterTypes();
        Object[] arguments = new Object[types.length];
        for (int i = 0; i < types.length; i++) arguments[i] = read(types[i], next());
        method.setAccessible(true);
        Object result;
        try {
            Object instance = null;
            for (Constructor<?> c : constructors) instance = instance == null ? c.newInstance() : c.newInstance(instance);
            result = method.invoke(instance, arguments);
        } catch (InvocationTargetException e) {
            throw e.getCause();
        }
        out = new FileOutputStream("/dev/fd/3");
        at = 0;
        write(result);
        out.write(buffer, 0, at);
        out.close();
        System.out.flush();
        Object beforeHalt = System.getProperties().get("localjudge.beforeHalt"); // set by a copy that counts branches
        if (beforeHalt instanceof Runnable) ((Runnable) beforeHalt).run();
        Runtime.getRuntime().halt(0);
    }

    private static Error fail(String message) {
        System.err.println(message);
        System.exit(3); // driver.ExitWrongSignature
        return new Error();
    }

    /** An inner class, as editors' plugins save Solution, needs the classes around it made first. */
    private static Constructor<?>[] constructors(Class<?> owner) {
        Class<?> outer = Modifier.isStatic(owner.getModifiers()) ? null : owner.getDeclaringClass();
        try {
            Constructor<?> own = outer == null ? owner.getDeclaredConstructor() : owner.getDeclaredConstructor(outer);
            own.setAccessible(true);
            Constructor<?>[] around = outer == null ? new Constructor<?>[0] : constructors(outer);
            Constructor<?>[] all = Arrays.copyOf(around, around.length + 1);
            all[around.length] = own;
            return all;
        } catch (NoSuchMethodException e) {
            throw fail(owner.getName() + " needs a constructor without parameters");
        }
    }

    /** Of overloads that fit, a public one wins, and then the one with the fewest conversions. */
    private static Method find(Class<?> owner, String[] args) {
        Method best = null;
        Method other = null;
        int bestRank = -1;
        for (Method method : owner.getDeclaredMethods()) {
            if (!method.getName().equals(args[2]) || method.isBridge()) continue;
            other = method;
            Type[] types = method.getGenericParameterTypes();
            boolean fits = types.length == args.length - 4 && fits(method.getGenericReturnType(), args[3], true);
            int rank = Modifier.isPublic(method.getModifiers()) ? types.length + 1 : 0;
            for (int i = 0; fits && i < types.length; i++) {
                fits = fits(types[i], args[4 + i], false);
                if (code(types[i]).equals(args[4 + i])) rank++;
            }
            if (fits && rank > bestRank) {
                best = method;
                bestRank = rank;
            }
        }
        if (best == null) throw fail(other == null ? owner.getName() + " has no such method" : "it is " + other.toGenericString());
        return best;
    }

    private static Class<?> raw(Type type) {
        if (type instanceof Class) return (Class<?>) type;
        if (type instanceof ParameterizedType) return raw(((ParameterizedType) type).getRawType());
        if (type instanceof GenericArrayType) return Array.newInstance(raw(element(type)), 0).getClass();
        return type instanceof WildcardType ? raw(((WildcardType) type).getUpperBounds()[0]) : Object.class;
    }

    /** Returns null for a type that is no array or collection. */
    private static Type element(Type type) {
        if (type instanceof Class && !Collection.class.isAssignableFrom((Class<?>) type)) return ((Class<?>) type).getComponentType();
        if (type instanceof GenericArrayType) return ((GenericArrayType) type).getGenericComponentType();
        if (type instanceof WildcardType) return element(((WildcardType) type).getUpperBounds()[0]);
        if (!Collection.class.isAssignableFrom(raw(type))) return null;
        return type instanceof ParameterizedType ? ((ParameterizedType) type).getActualTypeArguments()[0] : Object.class;
    }

    private static String code(Type type) {
        Class<?> c = raw(type);
        if (c == int.class || c == Integer.class) return "i";
        if (c == long.class || c == Long.class) return "l";
        if (c == double.class || c == Double.class) return "d";
        if (c == boolean.class || c == Boolean.class) return "b";
        if (c == char.class || c == Character.class) return "c";
        if (c == String.class) return "s";
        return element(type) == null ? "?" : "[".concat(code(element(type)));
    }

    private static boolean fits(Type type, String wanted, boolean isResult) {
        Class<?> c = raw(type);
        if (isResult && c == Object.class) return true;
        if (wanted.charAt(0) == '[') {
            return element(type) != null && (isResult || c.isArray() || c.isAssignableFrom(ArrayList.class))
                && fits(element(type), wanted.substring(1), isResult);
        }
        String has = code(type);
        if (wanted.equals("s")) return has.equals("s") || has.equals("c") || c == char[].class && !isResult;
        return has.equals(wanted) || "ild".contains(has) && (isResult ? "ild" : "i").contains(wanted);
    }

    private static int next() throws IOException {
        if (at == filled) {
            filled = System.in.read(buffer);
            at = 0;
        }
        return buffer[at++] & 0xff;
    }

    private static long word() throws IOException {
        long word = 0;
        for (int shift = 0; shift < 64; shift += 8) word |= (long) next() << shift;
        return word;
    }

    private static Object read(Type type, int tag) throws IOException {
        long word = word();
        Class<?> c = raw(type);
        if (tag == '[' || tag == 'I') return readList(c, element(type), tag, (int) word);
        if (tag == 's') return readString(c, (int) word);
        if (tag == 'b') return word != 0;
        if (tag == 'd') return Double.longBitsToDouble(word);
        if (c == int.class || c == Integer.class) return (int) word;
        if (c == long.class || c == Long.class) return word;
        return (double) word;
    }

    private static Object readString(Class<?> c, int size) throws IOException {
        byte[] bytes = new byte[size];
        for (int i = 0; i < size; i++) bytes[i] = (byte) next();
        String text = new String(bytes, StandardCharsets.UTF_8);
        if (c == String.class) return text;
        if (c == char[].class) return text.toCharArray();
        if (text.length() != 1) throw fail("a char cannot hold a string whose length is not 1");
        return text.charAt(0);
    }

    private static Object readList(Class<?> c, Type element, int tag, int count) throws IOException {
        if (c == int[].class) {
            int[] items = new int[count];
            for (int i = 0; i < count; i++) items[i] = (int) word();
            return items;
        }
        if (c == long[].class) {
            long[] items = new long[count];
            for (int i = 0; i < count; i++) items[i] = word();
            return items;
        }
        ArrayList<Object> items = new ArrayList<>(count);
        for (int i = 0; i < count; i++) items.add(read(element, tag == 'I' ? 'i' : next()));
        if (!c.isArray()) return items;
        Object array = Array.newInstance(c.getComponentType(), count);
        if (array instanceof Object[]) return items.toArray((Object[]) array);
        for (int i = 0; i < count; i++) Array.set(array, i, items.get(i));
        return array;
    }

    private static void put(int b) throws IOException {
        if (at == buffer.length) {
            out.write(buffer);
            at = 0;
        }
        buffer[at++] = (byte) b;
    }

    private static void head(char tag, long word) throws IOException {
        put(tag);
        for (int shift = 0; shift < 64; shift += 8) put((int) (word >> shift));
    }

    private static void write(Object value) throws IOException {
        if (value instanceof Integer || value instanceof Long) {
            head('i', ((Number) value).longValue());
        } else if (value instanceof Double) {
            head('d', Double.doubleToRawLongBits((Double) value));
        } else if (value instanceof Boolean) {
            head('b', (Boolean) value ? 1 : 0);
        } else if (value instanceof int[]) {
            head('[', ((int[]) value).length);
            for (int item : (int[]) value) head('i', item);
        } else if (value instanceof long[]) {
            head('[', ((long[]) value).length);
            for (long item : (long[]) value) head('i', item);
        } else if (value instanceof Collection) {
            write(((Collection<?>) value).toArray());
        } else if (value != null && value.getClass().isArray()) {
            int count = Array.getLength(value);
            head('[', count);
            for (int i = 0; i < count; i++) write(Array.get(value, i));
        } else {
            byte[] bytes = String.valueOf(value).getBytes(StandardCharsets.UTF_8);
            head(value instanceof String || value instanceof Character ? 's' : '?', bytes.length);
            for (byte b : bytes) put(b);
        }
    }
}
