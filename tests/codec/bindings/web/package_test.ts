import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { build, createServer } from "vite";
import { viteConfig, withPage, withSite } from "./support/browser.js";
import {
    assertNear,
    compress,
    packageFolder,
    projectFolder,
    runtimePose,
    sample,
    workFolder,
} from "./support/program.js";

const game = join(workFolder, "game");
const inGame = (command: string, ...words: string[]): string =>
    execFileSync(command, words, { cwd: game, encoding: "utf8", stdio: "pipe" });
const write = (name: string, text: string): void => writeFileSync(join(game, name), text);

mkdirSync(join(game, "public"), { recursive: true });
write("package.json", '{ "type": "module" }');
inGame(
    "npm",
    "install",
    "--offline",
    "--no-audit",
    `--cache=${workFolder}/cache`,
    `./${inGame("npm", "pack", packageFolder, "--ignore-scripts").trim()}`,
);
const pack = compress(sample("mannequin.glb"), "--clip=Wave");
copyFileSync(pack, join(game, "public/hero.ppk"));
copyFileSync(sample("mannequin.glb"), join(game, "public/hero.glb"));
const { bones } = runtimePose(pack, "Wave", 1.25);

await test("it works under Node, with no engine installed", () => {
    write(
        "tool.js",
        `import { readFileSync } from "node:fs";
        import { loadClips } from "posepress";
        const pack = await loadClips(readFileSync("public/hero.ppk"));
        console.log(JSON.stringify([...pack.clip("Wave").sample(1.25).subarray(14, 17)]));`,
    );
    assertNear(JSON.parse(inGame(process.execPath, "tool.js")) as number[], bones.Hips.world.slice(12, 15), 1e-6);
});

for (const name of ["three", "@types/three"])
    cpSync(join(projectFolder, "node_modules", name), join(game, "node_modules", name), { recursive: true });
write("index.html", '<!doctype html><title>Game</title><script type="module" src="main.ts"></script>');
write(
    "main.ts",
    `import { loadClips } from "posepress";
    import { PackMixer } from "posepress/three";
    import { Vector3 } from "three";
    import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
    const { scene } = await new GLTFLoader().loadAsync("hero.glb");
    const mixer = new PackMixer(scene, await loadClips("hero.ppk"));
    mixer.play("Wave");
    mixer.update(1.25);
    const hand = scene.getObjectByName("RightHand")?.getWorldPosition(new Vector3());
    document.body.appendChild(document.createElement("output")).value = JSON.stringify(hand?.toArray());`,
);

async function checkHand(page: Page): Promise<void> {
    assertNear(
        JSON.parse(await page.locator("output").innerText()) as number[],
        bones.RightHand.world.slice(12, 15),
        1e-5,
    );
}

await test("it works in Vite's development server, with no settings", async () => {
    const server = await (await createServer(viteConfig(game))).listen();
    try {
        await withPage(server.resolvedUrls?.local[0], checkHand);
    } finally {
        await server.close();
    }
});

await test("it works in Vite's build", async () => {
    await build(viteConfig(game));
    await withSite(join(game, "dist"), checkHand);
});

const tsc = join(projectFolder, "node_modules/.bin/tsc");
const strict = ["--noEmit", "--strict", "--target", "es2022", "--module", "nodenext"];

await test("its types stand alone, and catch a mistake", () => {
    write(
        "typed.ts",
        'import { loadClips } from "posepress"; import "posepress/canvas"; (await loadClips("a")).clip(1);',
    );
    assert.throws(() => inGame(tsc, ...strict, "typed.ts", "--typeRoots", "none"), {
        stdout: /^typed\.ts.*'number' is not assignable to .*'string'\.\n$/,
    });
});

await test("the code in the manual has no type errors", () => {
    for (const name of ["@babylonjs", "pixi.js"])
        inGame("ln", "-s", join(projectFolder, "node_modules", name), "node_modules");
    const blocks = [...readFileSync(join(projectFolder, "docs/web.md"), "utf8").matchAll(/```ts\n(.*?)```/gs)];
    assert.ok(blocks.length > 0);
    const given = `declare const scene: import("@babylonjs/core").Scene, app: import("pixi.js").Application,
        context: CanvasRenderingContext2D, deltaSeconds: number;`;
    for (const [index, [, code]] of blocks.entries()) write(`manual${index}.ts`, `${code}\n${given}`);
    inGame(tsc, ...strict, "--skipLibCheck", "main.ts", ...blocks.map((_, index) => `manual${index}.ts`));
});
