// The definitions that the TypeScript compiler sees.
import { readFileSync } from "node:fs";
import ts from "typescript";

/** @typedef {import("./compare.mjs").Definition} Definition */

/** @param {ts.Node | undefined} node */
const isFunction = (node) => !!node && (ts.isArrowFunction(node) || ts.isFunctionExpression(node));

/** @param {ts.Node} node */
const isType = (node) =>
  ts.isClassDeclaration(node) || ts.isInterfaceDeclaration(node) || ts.isEnumDeclaration(node);

/** @param {ts.Node} node */
const isLeaf = (node) =>
  ts.isFunctionDeclaration(node) ||
  ts.isMethodDeclaration(node) ||
  ts.isMethodSignature(node) ||
  ts.isAccessor(node) ||
  ts.isTypeAliasDeclaration(node) ||
  ((ts.isPropertyDeclaration(node) || ts.isPropertyAssignment(node)) &&
    isFunction(node.initializer));

/** @param {ts.Node} node */
const holdsStatements = (node) =>
  ts.isSourceFile(node) ||
  ts.isModuleBlock(node) ||
  ts.isBlock(node) ||
  ts.isIfStatement(node) ||
  ts.isTryStatement(node) ||
  ts.isCatchClause(node);

/**
 * @param {string} path
 * @returns {Definition[]}
 */
export function definitionsOf(path) {
  const file = ts.createSourceFile(path, readFileSync(path, "utf8"), ts.ScriptTarget.Latest, true);
  /** @type {Definition[]} */
  const found = [];
  /** @type {(position: number) => number} */
  const line = (position) => file.getLineAndCharacterOfPosition(position).line + 1;
  /** @type {(scope: string[], name: string, node: ts.Node) => void} */
  const add = (scope, name, node) =>
    void found.push([scope.join("."), name, line(node.getStart()), line(node.getEnd())]);
  /** @type {(node: ts.Node) => string} */
  const nameOf = (node) => {
    const name = ts.getNameOfDeclaration(/** @type {ts.Declaration} */ (node));
    return !name ? "default" : ts.isStringLiteral(name) ? name.text : name.getText();
  };
  /** @type {(node: ts.Node, scope: string[]) => void} */
  const visitChildren = (node, scope) => node.forEachChild((child) => visit(child, scope));

  /** @type {(statement: ts.VariableStatement, scope: string[]) => void} */
  function visitVariables(statement, scope) {
    const { declarations, flags } = statement.declarationList;
    for (const declaration of declarations) {
      const { name, initializer: value } = declaration;
      const isRequire = value && ts.isCallExpression(value) && value.expression.getText() === "require";
      const counts = flags & ts.NodeFlags.Const ? !isRequire : isFunction(value);
      if (!counts || !ts.isIdentifier(name)) continue;
      add(scope, name.text, declarations.length === 1 ? statement : declaration);
      if (value && (ts.isObjectLiteralExpression(value) || ts.isClassExpression(value))) {
        visitChildren(value, [...scope, name.text]);
      }
    }
  }

  /** @type {(node: ts.Node, scope: string[]) => void} */
  function visit(node, scope) {
    if (isLeaf(node) || isType(node)) add(scope, nameOf(node), node);
    if (ts.isConstructorDeclaration(node)) add(scope, "constructor", node);
    if (ts.isVariableStatement(node)) visitVariables(node, scope);
    if (ts.isModuleDeclaration(node) && node.flags & ts.NodeFlags.GlobalAugmentation) {
      visitChildren(node, scope);
    } else if (isType(node) || ts.isModuleDeclaration(node)) {
      visitChildren(node, [...scope, nameOf(node)]);
    } else if (holdsStatements(node)) {
      visitChildren(node, scope);
    }
  }

  visit(file, []);
  return found;
}
