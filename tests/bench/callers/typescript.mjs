// Usage: typescript.mjs ROOT. Prints what the TypeScript checker knows of calls, as callers.mjs reads it.
import { execFileSync } from "node:child_process";
import { createRequire } from "node:module";
import path from "node:path";

const [root] = process.argv.slice(2);
const ts = createRequire(path.join(import.meta.dirname, "../../oracles/package.json"))("typescript");

const listed = execFileSync("git", ["ls-files", "*.ts", "*.tsx"], { cwd: root, encoding: "utf8" });
const files = new Set(listed.split("\n").filter(Boolean).map((file) => path.join(root, file)));
const config = ts.readConfigFile(path.join(root, "tsconfig.json"), ts.sys.readFile).config ?? {};
const { options } = ts.parseJsonConfigFileContent(config, ts.sys, root);
const program = ts.createProgram([...files], {
  moduleResolution: ts.ModuleResolutionKind.Bundler, jsx: ts.JsxEmit.Preserve, ...options, noEmit: true,
});
const checker = program.getTypeChecker();

/** @param {any} node */
function placeOf(node) {
  const file = node.getSourceFile();
  return `${path.relative(root, file.fileName)}:${file.getLineAndCharacterOfPosition(node.getStart()).line + 1}`;
}

/**
 * A function with a name and a body, or a class.
 * @param {any} node
 */
function isTarget(node) {
  const value = ts.isVariableDeclaration(node) || ts.isPropertyDeclaration(node) ? node.initializer : undefined;
  const hasBody = (ts.isFunctionDeclaration(node) || ts.isMethodDeclaration(node)) && node.body;
  const isFunction = hasBody || (value && (ts.isArrowFunction(value) || ts.isFunctionExpression(value)));
  return (isFunction || ts.isClassDeclaration(node)) && node.name && ts.isMemberName(node.name) &&
    files.has(node.getSourceFile().fileName);
}

/** @param {any} node */
function calleeOf(node) {
  if (ts.isJsxOpeningLikeElement(node)) return node.tagName;
  if (ts.isTaggedTemplateExpression(node)) return node.tag;
  const callee = ts.isCallOrNewExpression(node) || ts.isDecorator(node) ? node.expression : undefined;
  const isIndirect = callee && ts.isPropertyAccessExpression(callee) && ["call", "apply"].includes(callee.name.text);
  return isIndirect ? callee.expression : callee;
}

/** @param {any} node */
function visit(node) {
  if (isTarget(node)) console.log(`target ${placeOf(node.name)} ${node.name.text}`);
  let callee = calleeOf(node);
  while (callee && (ts.isNonNullExpression(callee) || ts.isParenthesizedExpression(callee))) callee = callee.expression;
  const name = callee && ts.isPropertyAccessExpression(callee) ? callee.name : callee;
  if (name && (ts.isMemberName(name) || name.kind === ts.SyntaxKind.SuperKeyword)) {
    let symbol = checker.getSymbolAtLocation(name);
    if (symbol && symbol.flags & ts.SymbolFlags.Alias) symbol = checker.getAliasedSymbol(symbol);
    const declarations = symbol?.declarations ?? [];
    if (declarations.length === 0) console.log(`unknown ${placeOf(name)} ${name.getText()}`);
    for (const each of declarations.filter(isTarget)) console.log(`call ${placeOf(name)} ${placeOf(each.name)}`);
  }
  ts.forEachChild(node, visit);
}

for (const file of program.getSourceFiles().filter((/** @type {any} */ each) => files.has(each.fileName))) {
  console.log(`file ${path.relative(root, file.fileName)}`);
  visit(file);
}
