// Usage: java Javac.java ROOT. Prints what javac knows of calls, as callers.mjs reads it.
// Libraries are not fetched, so calls on their values count as unknown.
import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.nio.file.*;
import java.util.*;
import javax.lang.model.element.*;
import javax.tools.*;

public class Javac {
  static Path root;
  static Trees trees;
  static final Map<Element, String> places = new HashMap<>();

  static String place(CompilationUnitTree unit, long position) {
    Path file = root.relativize(Path.of(unit.getSourceFile().toUri()));
    return file + ":" + unit.getLineMap().getLineNumber(position);
  }

  static class Targets extends TreePathScanner<Void, String> {
    @Override
    public Void visitMethod(MethodTree method, String source) {
      CompilationUnitTree unit = getCurrentPath().getCompilationUnit();
      if (method.getReturnType() != null) {
        long after = trees.getSourcePositions().getEndPosition(unit, method.getReturnType());
        String place = place(unit, source.indexOf(method.getName().toString(), (int) after));
        places.put(trees.getElement(getCurrentPath()), place);
        System.out.println("target " + place + " " + method.getName());
      }
      return super.visitMethod(method, source);
    }
  }

  static class Calls extends TreePathScanner<Void, Void> {
    @Override
    public Void visitMethodInvocation(MethodInvocationTree call, Void nothing) {
      CompilationUnitTree unit = getCurrentPath().getCompilationUnit();
      ExpressionTree callee = call.getMethodSelect();
      long end = trees.getSourcePositions().getEndPosition(unit, callee);
      Element method = trees.getElement(new TreePath(getCurrentPath(), callee));
      if (end > 0 && !(method instanceof ExecutableElement)) {
        String name = callee instanceof MemberSelectTree select ? select.getIdentifier() + "" : callee + "";
        System.out.println("unknown " + place(unit, end - 1) + " " + name);
      } else if (end > 0 && places.containsKey(method)) {
        System.out.println("call " + place(unit, end - 1) + " " + places.get(method));
      }
      return super.visitMethodInvocation(call, nothing);
    }
  }

  public static void main(String[] arguments) throws Exception {
    root = Path.of(arguments[0]);
    List<Path> paths = Files.walk(root).map(Path::toString)
        .filter(name -> name.endsWith(".java") && !name.endsWith("-info.java")).map(Path::of).toList();
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    JavacTask task = (JavacTask) compiler.getTask(null, null, problem -> {},
        List.of("-proc:none", "-XDshould-stop.at=FLOW"), null,
        compiler.getStandardFileManager(null, null, null).getJavaFileObjectsFromPaths(paths));
    trees = Trees.instance(task);
    Iterable<? extends CompilationUnitTree> units = task.parse();
    task.analyze();
    for (CompilationUnitTree unit : units) {
      System.out.println("file " + place(unit, 0).replaceFirst(":\\d+$", ""));
      new Targets().scan(unit, unit.getSourceFile().getCharContent(true).toString());
    }
    for (CompilationUnitTree unit : units) {
      new Calls().scan(unit, null);
    }
  }
}
