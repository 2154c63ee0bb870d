import type { TestContext } from "node:test";
import { engines, jointPositionsOf, showAt } from "./characters.js";
import { assertNear, compress, largestGap, openClips, runtimePose } from "./program.js";

/**
 * Holds every clip's joints against `posepress pose`, in both engines, mixed and baked. Bounds are shares of the rig's
 * size, since both sides round to floats at each bone of a chain.
 */
export async function checkAgreement(
    context: TestContext,
    source: string,
    flags: string[],
    shares: number[],
): Promise<void> {
    const path = compress(source, ...flags);
    const pack = await openClips(path);
    const cases = pack.clips.flatMap(({ name, durationSeconds }) =>
        shares.map((share) => {
            const seconds = share * durationSeconds;
            return { name, seconds, wanted: jointPositionsOf(pack, runtimePose(path, name, seconds)) };
        }),
    );
    const sizeMetres = Math.max(1, ...cases.map(({ wanted }) => Math.max(...wanted.map(Math.abs))));
    for (const engine of engines) {
        const [mixed, baked] = [await engine.load(source), await engine.load(source)];
        const mixer = mixed.mix(pack);
        const seek = baked.bake(pack);
        const worst = [0, 0];
        for (const { name, seconds, wanted } of cases) {
            showAt(mixer, name, seconds);
            seek(name, seconds);
            const what = `${engine.name}, ${name} at ${seconds} s`;
            assertNear(mixed.jointPositions(), wanted, 5e-6 * sizeMetres, `${what}, mixed`);
            assertNear(baked.jointPositions(), wanted, 2e-5 * sizeMetres, `${what}, baked`);
            for (const [way, character] of [mixed, baked].entries())
                worst[way] = Math.max(worst[way], largestGap(character.jointPositions(), wanted));
        }
        const [mixedMm, bakedMm] = worst.map((metres) => (1000 * metres).toFixed(4));
        const what = `${engine.name}: ${cases.length} poses, ${sizeMetres.toFixed(1)} m`;
        context.diagnostic(`${what}; worst ${mixedMm} mm mixed, ${bakedMm} mm baked`);
    }
}
