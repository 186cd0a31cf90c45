// Calls a solution's function. Usage: run|check CLASS NAME RESULT PARAMETER...
//
// A run keeps to Java's library: each of Kotlin's helper classes, such as those
// behind `map` or `in`, takes 10 ms or more to load from the jar.
@file:JvmName("JudgeDriver")
@file:Suppress("PLATFORM_CLASS_MAPPED_TO_KOTLIN", "UNCHECKED_CAST")

package localjudge

import java.io.FileOutputStream
import java.io.OutputStream
import java.lang.reflect.GenericArrayType
import java.lang.reflect.InvocationTargetException
import java.lang.reflect.Method
import java.lang.reflect.Modifier
import java.lang.reflect.ParameterizedType
import java.lang.reflect.Type
import java.lang.reflect.WildcardType
import java.nio.charset.StandardCharsets
import java.lang.reflect.Array as Arrays

private val buffer = ByteArray(1 shl 16)
private var at = 0
private var filled = 0
private var out: OutputStream? = null

fun main(args: Array<String>) {
    // From Java 18, reflection would otherwise start the method handle machinery.
    System.setProperty("jdk.reflect.useNativeAccessorOnly", "true")
    val owner = Class.forName(args[1], false, Thread.currentThread().contextClassLoader)
    val method = find(owner, args)
    val constructor = try {
        if (Modifier.isStatic(method.modifiers)) null else owner.getDeclaredConstructor()
    } catch (e: NoSuchMethodException) {
        fail("${owner.name} needs a constructor without parameters")
    }
    if (args[0] == "check") return

    val types = method.genericParameterTypes
    val arguments = Array(types.size) { read(types[it], next()) }
    method.isAccessible = true
    constructor?.isAccessible = true
    val result = try {
        method.invoke(constructor?.newInstance(), *arguments)
    } catch (e: InvocationTargetException) {
        throw e.targetException
    }
    out = FileOutputStream("/dev/fd/3")
    at = 0
    write(result)
    out?.write(buffer, 0, at)
    out?.close()
    System.out.flush()
    Runtime.getRuntime().halt(0)
}

private fun fail(message: String): Nothing {
    System.err.println(message)
    System.exit(3) // driver.ExitWrongSignature
    throw Error()
}

// Of overloads that fit, a public one wins.
private fun find(owner: Class<*>, args: Array<String>): Method {
    var best: Method? = null
    var other: Method? = null
    for (method in owner.declaredMethods) {
        if (method.name != args[2] || method.isBridge) continue
        other = method
        val types = method.genericParameterTypes
        var fits = types.size == args.size - 4 && fits(method.genericReturnType, args[3], 0, true)
        for (i in types.indices) fits = fits && fits(types[i], args[4 + i], 0, false)
        if (fits && (best == null || Modifier.isPublic(method.modifiers))) best = method
    }
    return best ?: fail(if (other == null) "${owner.name} has no such function" else "to the JVM it is ${other.toGenericString()}")
}

private fun raw(type: Type): Class<*> = when (type) {
    is Class<*> -> type
    is ParameterizedType -> raw(type.rawType)
    is GenericArrayType -> Arrays.newInstance(raw(type.genericComponentType), 0).javaClass
    is WildcardType -> raw(type.upperBounds[0])
    else -> Any::class.java
}

// Returns null for a type that is no array or collection.
private fun element(type: Type): Type? = when (type) {
    is Class<*> -> type.componentType
    is GenericArrayType -> type.genericComponentType
    is WildcardType -> element(type.upperBounds[0])
    is ParameterizedType -> if (Collection::class.java.isAssignableFrom(raw(type))) type.actualTypeArguments[0] else null
    else -> null
}

private fun code(c: Class<*>): Char = when (c.name) {
    "int", "java.lang.Integer" -> 'i'
    "long", "java.lang.Long" -> 'l'
    "double", "java.lang.Double" -> 'd'
    "boolean", "java.lang.Boolean" -> 'b'
    "char", "java.lang.Character" -> 'c'
    "java.lang.String" -> 's'
    "[C" -> 'C'
    "java.lang.Object" -> '*'
    else -> '?'
}

private fun isNumber(code: Char) = code == 'i' || code == 'l' || code == 'd'

private fun fits(type: Type, codes: String, depth: Int, isResult: Boolean): Boolean {
    val c = raw(type)
    val has = code(c)
    val wanted = codes[depth]
    return when {
        has == wanted || isResult && has == '*' -> true
        wanted == '[' -> (isResult || c.isArray || c.isAssignableFrom(ArrayList::class.java)) &&
            fits(element(type) ?: return false, codes, depth + 1, isResult)
        wanted == 's' -> has == 'c' || has == 'C' && !isResult
        else -> isNumber(has) && (wanted == 'i' || isResult && isNumber(wanted))
    }
}

private fun next(): Char {
    if (at == filled) {
        filled = System.`in`.read(buffer)
        at = 0
    }
    return (buffer[at++].toInt() and 0xff).toChar()
}

private fun word(): Long {
    var word = 0L
    for (i in 0..7) word = word or (next().code.toLong() shl 8 * i)
    return word
}

private fun read(type: Type, tag: Char): Any {
    val word = word()
    val c = raw(type)
    return when (tag) {
        '[', 'I' -> readList(c, element(type)!!, tag, word.toInt())
        's' -> readString(code(c), word.toInt())
        'b' -> word != 0L
        'd' -> java.lang.Double.longBitsToDouble(word)
        else -> when (code(c)) {
            'i' -> word.toInt()
            'l' -> word
            else -> word.toDouble()
        }
    }
}

private fun readString(code: Char, size: Int): Any {
    val text = java.lang.String(ByteArray(size) { next().code.toByte() }, StandardCharsets.UTF_8)
    return when {
        code == 's' -> text
        code == 'C' -> text.toCharArray()
        text.length == 1 -> text[0]
        else -> fail("a Char cannot hold a string whose length is not 1")
    }
}

private fun readList(c: Class<*>, element: Type, tag: Char, count: Int): Any {
    if (c == IntArray::class.java) return IntArray(count) { word().toInt() }
    if (c == LongArray::class.java) return LongArray(count) { word() }
    val items = java.util.ArrayList<Any>(count)
    repeat(count) { items.add(read(element, if (tag == 'I') 'i' else next())) }
    if (!c.isArray) return items
    val array = Arrays.newInstance(c.componentType, count)
    if (array is Array<*>) return items.toArray(array as Array<Any>)
    repeat(count) { Arrays.set(array, it, items[it]) }
    return array
}

private fun put(b: Int) {
    if (at == buffer.size) {
        out?.write(buffer)
        at = 0
    }
    buffer[at++] = b.toByte()
}

private fun head(tag: Char, word: Long) {
    put(tag.code)
    for (i in 0..7) put((word shr 8 * i).toInt())
}

private inline fun writeList(count: Int, item: (Int) -> Unit) {
    head('[', count.toLong())
    repeat(count, item)
}

private fun write(value: Any?) {
    when {
        value is Int -> head('i', value.toLong())
        value is Long -> head('i', value)
        value is Double -> head('d', java.lang.Double.doubleToRawLongBits(value))
        value is Boolean -> head('b', if (value) 1 else 0)
        value is IntArray -> writeList(value.size) { head('i', value[it].toLong()) }
        value is LongArray -> writeList(value.size) { head('i', value[it]) }
        value is Collection<*> -> write((value as java.util.Collection<*>).toArray())
        value != null && value.javaClass.isArray -> writeList(Arrays.getLength(value)) { write(Arrays.get(value, it)) }
        else -> {
            val bytes = (value.toString() as java.lang.String).getBytes(StandardCharsets.UTF_8)
            head(if (value is String || value is Char) 's' else '?', bytes.size.toLong())
            for (b in bytes) put(b.toInt())
        }
    }
}
