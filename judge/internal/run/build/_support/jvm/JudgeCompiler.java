package localjudge;

import javax.tools.ToolProvider;

/** Is javac as a program for JudgeHost, under which the compiler's own classes stay loaded. */
public final class JudgeCompiler {
    public static void main(String[] arguments) {
        System.exit(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments));
    }
}
