// Run by `cargo xtask test-install`, as root. It adds a user and the package, and removes both again.
import assert from "node:assert/strict";
import { execFileSync, fork } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { repository } from "../support/sandbox.js";

const USER = "todojo-trial";
const PROGRAMS = ["todojo", "todojo-app"];

const scratch = fs.mkdtempSync(join(tmpdir(), "todojo-install-"));
const source = join(scratch, "source");
const run = (program, args, options) =>
  execFileSync(program, args, { cwd: scratch, encoding: "utf8", stdio: "pipe", ...options }).trim();
const edit = (file, change) => fs.writeFileSync(file, change(fs.readFileSync(file, "utf8")));
const lines = (text) => text.split("\n");

const version = /^version = "(.+)"/m.exec(fs.readFileSync(join(repository, "Cargo.toml"), "utf8"))[1];
const nextVersion = version.replace(/\d+$/, (patch) => String(Number(patch) + 1));

function bundle(format) {
  const folder = join(repository, "target/release/bundle", format);
  const [file] = fs.readdirSync(folder).filter((name) => name.endsWith(`.${format}`));
  return join(folder, file);
}

before(() => {
  fs.chmodSync(scratch, 0o755);
  assert.ok(!fs.existsSync("/usr/bin/todojo"), "ToDoJo is installed here, and this would remove it");
  run("useradd", ["--no-create-home", "--shell", "/bin/bash", USER]);

  // The last commit, and on a branch the release that might follow it.
  const git = (...args) =>
    run("git", ["-c", "user.name=Test", "-c", "user.email=test@localhost", ...args], { cwd: source });
  run("git", ["clone", "--quiet", repository, source]);
  git("switch", "--create", "next");
  edit(join(source, "Cargo.toml"), (text) => text.replace(`"${version}"`, `"${nextVersion}"`));
  run("cargo", ["update", "--workspace"], { cwd: source });
  git("commit", "--all", "--message", `Release ${nextVersion}`);
  git("switch", "-");
});

after(() => {
  run("userdel", [USER]);
  fs.rmSync(scratch, { recursive: true });
});

/** Returns the folder of the programs. It builds in the checkout's target/, where the dependencies are. */
function cargoInstall(name, words, env = {}) {
  const [root, target] = [join(scratch, name), join(repository, "target")];
  const args = ["install", "--locked", "--git", pathToFileURL(source).href, "--root", root, "--target-dir", target];
  run("cargo", [...args, ...words], { env: { ...process.env, ...env } });
  return join(root, "bin");
}

async function journey(programs, upgrade) {
  const [uid, gid] = ["-u", "-g"].map((flag) => Number(run("id", [flag, USER])));
  const env = { PATH: "/usr/bin:/bin", TODOJO_TEST_BIN: programs };
  const options = { uid, gid, env, cwd: scratch, execArgv: [], stdio: ["ignore", "ignore", "pipe", "ipc"] };
  const child = fork(join(import.meta.dirname, "journey.js"), options);
  let complaints = "";
  child.stderr.on("data", (text) => (complaints += text));
  child.once("message", () => {
    try {
      upgrade();
    } catch (error) {
      complaints += error.message;
    }
    child.send("upgraded");
  });
  const [code] = await once(child, "exit");
  assert.equal(code, 0, complaints);
}

const libraries = (program) => [...run("objdump", ["-p", program]).matchAll(/NEEDED\s+(\S+)/g)].map(([, name]) => name);

test("both packages hold the programs, the desktop entry, icons, completions and licences", () => {
  const wanted = [
    /usr\/bin\/todojo$/m,
    /usr\/bin\/todojo-app$/m,
    /applications\/todojo\.desktop$/m,
    /icons\/hicolor\/128x128\/apps\/todojo-app\.png$/m,
    /bash-completion\/completions\/todojo$/m,
    /vendor_completions\.d\/todojo\.fish$/m,
    /zsh\/.*\/_todojo$/m,
    /LICENSE-MIT$/m,
    /LICENSE-APACHE$/m,
  ];
  for (const listing of [run("dpkg-deb", ["--contents", bundle("deb")]), run("rpm", ["-qpl", bundle("rpm")])]) {
    for (const file of wanted) assert.match(listing, file);
  }
  assert.equal(run("dpkg-deb", ["--show", bundle("deb")]), `todojo\t${version}`);
  assert.equal(run("rpm", ["-qp", "--queryformat", "%{name} %{version}", bundle("rpm")]), `todojo ${version}`);
});

test("the packages' dependencies bring every library that the programs load", () => {
  const root = join(scratch, "contents");
  run("dpkg-deb", ["--extract", bundle("deb"), root]);
  const TRAY = "libayatana-appindicator3.so.1";
  const needed = [TRAY, ...PROGRAMS.flatMap((name) => libraries(join(root, "usr/bin", name)))];

  const declared = run("dpkg-deb", ["--field", bundle("deb"), "Depends"]).split(", ");
  const omitted = ["recommends", "suggests", "conflicts", "breaks", "replaces", "enhances"].map(
    (kind) => `--no-${kind}`,
  );
  const names = declared.map((dependency) => dependency.split(" ")[0]);
  const brought = lines(run("apt-cache", ["depends", "--recurse", "--installed", ...omitted, ...names]));
  for (const library of new Set(needed)) {
    const owners = lines(run("dpkg-query", ["--search", `*/${library}`])).map((line) => line.split(":")[0]);
    assert.ok(
      owners.some((owner) => brought.includes(owner)),
      `nothing brings ${library}`,
    );
  }

  const required = run("rpm", ["-qp", "--requires", bundle("rpm")]);
  for (const name of [TRAY, "libwebkit2gtk-4.1.so.0", "libgtk-3.so.0", "GLIBC_2."])
    assert.ok(required.includes(name), name);
});

test("`todojo` alone builds with neither Node nor GUI libraries", () => {
  const path = join(scratch, "server-path");
  fs.mkdirSync(path);
  for (const tool of ["cargo", "rustc", "cc", "gcc", "as", "ar", "ld"]) {
    fs.symlinkSync(run("which", [tool]), join(path, tool));
  }
  // With no pkg-config to be found, no GUI library can be either.
  const todojo = join(cargoInstall("server", ["todojo"], { PATH: path }), "todojo");
  assert.deepEqual(fs.readdirSync(dirname(todojo)), ["todojo"]);
  assert.deepEqual(
    libraries(todojo).filter((name) => !/^(libc|libm|libgcc_s)\.|^ld-linux/.test(name)),
    [],
  );
  assert.equal(run(todojo, ["list", "--json"], { env: { HOME: join(scratch, "server") } }), "[]");
});

const installNext = (name) => cargoInstall(name, ["--branch", "next", ...PROGRAMS]);

test("from a git URL: connect, run a plan, upgrade and uninstall", async () => {
  await journey(cargoInstall("cargo", PROGRAMS), () => installNext("cargo"));
});

test("from the .deb: connect, run a plan, upgrade and uninstall", async (t) => {
  const install = (file) => run("apt-get", ["install", "--yes", "--no-install-recommends", file]);
  const [root, next] = [join(scratch, "next"), join(scratch, "next.deb")];
  run("dpkg-deb", ["--raw-extract", bundle("deb"), root]);
  const built = installNext("cargo");
  for (const name of PROGRAMS) fs.copyFileSync(join(built, name), join(root, "usr/bin", name));
  edit(join(root, "DEBIAN/control"), (text) => text.replace(`Version: ${version}`, `Version: ${nextVersion}`));
  fs.rmSync(join(root, "DEBIAN/md5sums"));
  run("dpkg-deb", ["-Znone", "--build", root, next]);

  t.after(() => {
    run("dpkg", ["--purge", "todojo"]);
    assert.deepEqual(
      PROGRAMS.filter((name) => fs.existsSync(join("/usr/bin", name))),
      [],
    );
  });
  install(bundle("deb"));
  await journey("/usr/bin", () => install(next));
});
