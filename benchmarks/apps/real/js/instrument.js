// Shared by the build scripts, which run as: node build-APP.js NODE_MODULES OUTPUT measured|plain
const [modules, output, variant] = process.argv.slice(2);
const load = (name) => require(require.resolve(name, { paths: [modules] }));
const acorn = load("acorn");
const walk = load("acorn-walk");
const MagicString = load("magic-string");

const COUNTED = /^(?!Block|Empty|Labeled).*Statement$|^VariableDeclaration$/;
let statements = 0;

/** Puts a numbered probe before each statement. */
function instrument(source, sourceType) {
  if (variant === "plain") return source;
  const code = new MagicString(source);
  const tree = acorn.parse(source, { ecmaVersion: "latest", sourceType, allowReturnOutsideFunction: true });
  walk.fullAncestor(tree, (node, _, ancestors) => {
    const parent = ancestors.at(-2);
    if (!COUNTED.test(node.type) || node.directive || parent.type === "LabeledStatement") return;
    const probe = `$ran[${statements}]||$hit(${statements});`;
    if ([parent.body, parent.consequent].some((list) => Array.isArray(list) && list.includes(node))) {
      code.prependRight(node.start, probe);
    } else if ([parent.body, parent.consequent, parent.alternate].includes(node)) {
      code.prependRight(node.start, `{${probe}`).appendLeft(node.end, "}");
    } else return;
    statements++;
  });
  return code.toString();
}

process.on("exit", () => statements && console.log(`${statements} statements instrumented`));
module.exports = { instrument, load, modules, output };
