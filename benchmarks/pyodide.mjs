// Runs every command under Pyodide, which is Python in a browser, with a terminal and without one.
//
// In any folder outside the project:
//
//     npm install pyodide
//     node PROJECT/benchmarks/pyodide.mjs
//
// Each line of pyodide_commands.json is the exit code that is wanted, and then the arguments.
// The script exits with 1 if any command gives another code, and prints that command's output.

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const { loadPyodide } = createRequire(join(process.cwd(), "index.js"))("pyodide");
const project = fileURLToPath(new URL("..", import.meta.url));
const lines = JSON.parse(readFileSync(join(project, "benchmarks", "pyodide_commands.json")));

for (const isatty of [false, true]) {
  const pyodide = await loadPyodide();
  let output = [];
  const stream = { isatty, write: (bytes) => (output.push(Buffer.from(bytes)), bytes.length) };
  pyodide.setStdout(stream);
  pyodide.setStderr(stream);
  pyodide.mountNodeFS("/mnt/project", project);
  const run = pyodide.runPython(`
import sys, traceback

sys.path.insert(0, "/mnt/project")
sys.dont_write_bytecode = True
assert sys.stderr.isatty() == ${isatty ? "True" : "False"}

def run(*words):
    try:
        from pca.cli.main import main

        return main(words)
    except Exception:
        traceback.print_exc()

run
`);
  let passed = 0;
  for (const [wanted, ...words] of lines) {
    output = [];
    const status = run(...words);
    if (status === wanted) {
      passed += 1;
    } else {
      console.log(`FAILED, with exit code ${status}: pca ${words.join(" ")}`);
      console.log(Buffer.concat(output).toString());
      process.exitCode = 1;
    }
  }
  const where = `Pyodide ${pyodide.version}, ${isatty ? "with" : "without"} a terminal`;
  console.log(`${where}: ${passed} of ${lines.length} commands gave the right exit code`);
}
