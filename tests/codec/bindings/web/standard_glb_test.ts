import { validateBytes } from "gltf-validator";
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { engines, jointPositionsOf, showAt } from "./support/characters.js";
import {
    assertNear,
    compress,
    corpus,
    largestGap,
    openClips,
    run,
    runtimePose,
    sample,
    workFolder,
} from "./support/program.js";

const toleranceMm = 0.5;
let fileCount = 0;

function optimize(
    source: string,
    ...flags: string[]
): { path: string; clips: { name: string; duration_seconds: number }[] } {
    const path = join(workFolder, `optimized-${++fileCount}.glb`);
    return { path, ...(JSON.parse(run("optimize", source, "-o", path, "--json", ...flags)) as { clips: [] }) };
}

/** Its errors and warnings. */
async function faultsOf(path: string): Promise<string[]> {
    const { issues } = await validateBytes(new Uint8Array(readFileSync(path)), { maxIssues: 0 });
    return issues.messages
        .filter(({ severity }) => severity <= 1)
        .map(({ code }) => code)
        .sort();
}

const sources = [sample("mannequin.glb"), sample("tentacle.glb")];
if (corpus) sources.push(join(corpus, "rigs/godot_player.glb"), join(corpus, "rigs/m2m_fox-animations.glb"));

for (const source of sources) {
    for (const flags of [[], ["--meshopt"]]) {
        await test(`${source} ${flags.join()} is valid, and plays within its tolerance`, async () => {
            const { path, clips } = optimize(source, `--tolerance-mm=${toleranceMm}`, ...flags);
            assert.deepEqual(await faultsOf(path), await faultsOf(source));
            // Babylon.js downloads its decoder for meshopt.
            for (const engine of engines.filter(({ name }) => flags.length === 0 || name === "three.js")) {
                const [before, after] = [await engine.load(source), await engine.load(path)];
                const atRest = after.nodePositions();
                let furthestMetres = 0;
                for (const { name, duration_seconds: seconds } of clips) {
                    for (const share of [0.13, 0.5, 0.87]) {
                        for (const character of [before, after]) character.seekOwn(name, share * seconds);
                        assertNear(
                            after.nodePositions(),
                            before.nodePositions(),
                            toleranceMm / 1000,
                            `${engine.name}, ${name}`,
                        );
                        furthestMetres = Math.max(furthestMetres, largestGap(after.nodePositions(), atRest));
                    }
                }
                assert.ok(furthestMetres > 0.05);
            }
        });
    }
}

await test("the character alone goes with a pack of the same recipe", async () => {
    const recipe = ["--root-motion=Hips", "--drop-unused=keep-sockets"];
    const { path } = optimize(sources[0], "--no-animation", ...recipe);
    assert.deepEqual(await faultsOf(path), await faultsOf(sources[0]));
    const packPath = compress(sources[0], ...recipe);
    const pack = await openClips(packPath);
    const [{ name }] = pack.clips;
    for (const engine of engines) {
        const character = await engine.load(path);
        showAt(character.mix(pack), name, 0.4);
        const inPlace = { ...runtimePose(packPath, name, 0.4), root_motion: undefined };
        assertNear(character.jointPositions(), jointPositionsOf(pack, inPlace), 1e-5, engine.name);
    }
});
