import assert from "node:assert/strict";
import { test } from "node:test";
import { checkAgreement } from "./support/agreement.js";
import { engines, jointPositionsOf, showAt } from "./support/characters.js";
import { GlbWriter } from "./support/glb.js";
import { assertNear, compress, fixture, largestGap, openClips, runtimePose, sample } from "./support/program.js";
import { blockRecipe, jumpSeconds, writeAwkwardRig, writeBlockRig, writeTimingRig } from "./support/rigs.js";

for (const name of ["mannequin.glb", "tentacle.glb"])
    await test(`${name} stands as the runtime has it`, (context) =>
        checkAgreement(context, sample(name), [], [0, 0.123, 0.5, 0.871, 1]));

const awkward = writeAwkwardRig();
const awkwardPack = await openClips(compress(awkward, "--codec=raw"));
const timing = writeTimingRig();
const timingPaths = [[], ["--codec=raw"], ["--fps=30"], ["--root-motion=Link0"]].map((flags) =>
    compress(timing, ...flags),
);
const block = writeBlockRig();
const blockPath = compress(block, ...blockRecipe);
const packInCentimetres = await openClips(compress(sample("mannequin.glb"), "--unit=cm", "--clip=Idle"));
const blockPack = await openClips(blockPath);

function writeSkeleton(nodes: object[]): string {
    const writer = new GlbWriter();
    return writer.write("skeleton.glb", {
        scenes: [{ nodes: [0] }],
        nodes,
        meshes: [
            writer.mesh({ targetCount: 1, targetNames: ["flex"] }),
            writer.mesh({ targetCount: 1, targetNames: ["other"] }),
        ],
    });
}

for (const engine of engines) {
    await test(`${engine.name}: repeated, missing and rewritten names find their own nodes`, async () => {
        const names = [...awkwardPack.bones, ...awkwardPack.morphs].map((each) => each.name);
        for (const pattern of [/^Hand_3$/, /^bone\d+$/, /^Teeth\.open$/, /^Face\.open_2$/, /^morph\d+$/])
            assert.ok(
                names.some((name) => pattern.test(name)),
                `${String(pattern)} is not among ${names.join()}`,
            );
        // With these names, three.js binds its own clips to the wrong nodes.
        const own = await engine.load(writeAwkwardRig({ hasNames: false }));
        own.seekOwn("Move", 0.6);
        assert.ok(own.morphWeights().every((weight) => weight > 0));

        const [mixed, cloned, baked] = [
            await engine.load(awkward),
            await engine.loadClone(awkward),
            await engine.load(awkward),
        ];
        showAt(mixed.mix(awkwardPack), "Move", 0.6);
        showAt(cloned.mix(awkwardPack), "Move", 0.6);
        baked.bake(awkwardPack)("Move", 0.6);
        for (const [what, character] of Object.entries({ mixed, cloned, baked })) {
            assertNear(character.nodePositions(), own.nodePositions(), 1e-5, what);
            assertNear(character.morphWeights(), own.morphWeights(), 1e-6, what);
        }
    });

    await test(`${engine.name}: baked steps, cuts, curves and uneven frames are the runtime's`, async () => {
        const times = [
            ...Array.from({ length: 200 }, (_, step) => step / 151),
            ...jumpSeconds.flatMap((jump) => [jump - 1e-4, jump, jump + 1e-4]),
        ];
        for (const path of timingPaths) {
            const pack = await openClips(path);
            const [mixed, baked] = [await engine.load(timing), await engine.load(timing)];
            const mixer = mixed.mix(pack);
            const seek = baked.bake(pack, { inPlace: true });
            for (const { name } of pack.clips) {
                for (const seconds of times) {
                    showAt(mixer, name, seconds);
                    seek(name, seconds);
                    assertNear(
                        baked.jointPositions(),
                        mixed.jointPositions(),
                        5e-5,
                        `${path}: ${name} at ${seconds} s`,
                    );
                    assertNear(baked.morphWeights(), mixed.morphWeights(), 2e-5, `${path}: ${name} at ${seconds} s`);
                }
            }
        }
    });

    await test(`${engine.name}: baked root motion is where the runtime puts the joints`, async () => {
        const path = timingPaths[3];
        const pack = await openClips(path);
        const character = await engine.load(timing);
        const seek = character.bake(pack);
        assert.ok(pack.clip("Cut").hasRootMotion);
        for (const name of ["Uneven", "Cut"]) {
            for (const seconds of [0, 0.205, 0.43, 0.6999, 0.7, 1.11, 1.3]) {
                seek(name, seconds);
                assertNear(
                    character.jointPositions(),
                    jointPositionsOf(pack, runtimePose(path, name, seconds)),
                    5e-5,
                    `${name} at ${seconds} s`,
                );
            }
        }
    });

    await test(`${engine.name}: packs of earlier versions are baked as they play`, async () => {
        for (const name of ["v1-adaptive", "v1-quantized", "v2-uneven"]) {
            const path = fixture(`fixtures/${name}.ppk`);
            const pack = await openClips(path);
            const writer = new GlbWriter();
            const indicesOf = (parent: number): number[] =>
                [...pack.bones.keys()].filter((bone) => pack.bones[bone].parent === parent);
            const meshes: object[] = [];
            const nodes = pack.bones.map((bone, index) => {
                const targetCount = pack.morphs.filter((morph) => morph.bone === index).length;
                const mesh = targetCount > 0 ? meshes.push(writer.mesh({ targetCount })) - 1 : undefined;
                return { name: bone.name, children: indicesOf(index), mesh };
            });
            meshes.push(writer.mesh({}));
            const character = await engine.load(
                writer.write("fixture.glb", { scenes: [{ nodes: indicesOf(-1) }], nodes, meshes }),
            );
            const seek = character.bake(pack);
            for (const clip of pack.clips) {
                for (const seconds of [0.13, 0.41, 0.77].map((share) => share * clip.durationSeconds)) {
                    seek(clip.name, seconds);
                    assertNear(
                        character.jointPositions(),
                        jointPositionsOf(pack, runtimePose(path, clip.name, seconds)),
                        5e-5,
                        name,
                    );
                }
            }
        }
    });

    await test(`${engine.name}: root motion carries the character on through loops`, async () => {
        const character = await engine.load(block);
        const mixer = character.mix(blockPack);
        mixer.play("Circle");
        for (let step = 0; step < 100; ++step) mixer.update(0.0263);
        const wanted = jointPositionsOf(blockPack, runtimePose(blockPath, "Circle", 2.63, "--loop"));
        assert.ok(largestGap(wanted, jointPositionsOf(blockPack, runtimePose(blockPath, "Circle", 0.63))) > 1);
        assertNear(character.jointPositions(), wanted, 2e-5);
    });

    await test(`${engine.name}: a character that does not fit is refused with the cause`, async () => {
        const refusal = (message: RegExp): object => ({ code: "wrong-skeleton", message });
        const mannequin = await engine.load(sample("mannequin.glb"));
        assert.throws(
            () => mannequin.mix(blockPack),
            refusal(/does not fit: the character lacks 4 of the 4 bones: 'Body', 'Arm'/),
        );
        assert.throws(() => mannequin.mix(blockPack, { allowMissing: true }), refusal(/lacks 4 of the 4/));
        assert.throws(
            () => mannequin.mix(packInCentimetres),
            refusal(/100 times as long, so the two have different units/),
        );
        assert.throws(() => mannequin.bake(blockPack), refusal(/lacks 4 of the 4/));

        const [arm, leg, socket] = [{ name: "Arm", mesh: 0 }, { name: "Leg" }, { name: "Socket" }];
        const moved = await engine.load(
            writeSkeleton([{ name: "Body", children: [1, 2] }, arm, { ...leg, children: [3] }, socket]),
        );
        assert.throws(
            () => moved.mix(blockPack, { allowMissing: true }),
            refusal(/'Socket' hangs from 'Body' in the pack, but from 'Leg' in the character/),
        );
        const topless = await engine.load(writeSkeleton([{ name: "Torso", children: [1, 2, 3] }, arm, leg, socket]));
        assert.throws(
            () => topless.mix(blockPack),
            refusal(/'Arm' hangs from 'Body' in the pack, which the character lacks/),
        );
        const reshaped = await engine.load(
            writeSkeleton([{ name: "Body", children: [1, 2, 3] }, { ...arm, mesh: 1 }, leg, socket]),
        );
        assert.throws(() => reshaped.mix(blockPack), refusal(/lacks 1 of the 1 morph targets: 'flex'/));

        const short = await engine.load(writeSkeleton([{ name: "Body", children: [1, 2] }, arm, leg]));
        assert.throws(() => short.mix(blockPack), refusal(/lacks 1 of the 4 bones: 'Socket'/));
        const mixer = short.mix(blockPack, { allowMissing: true });
        assert.deepEqual(mixer.missing, ["Socket"]);
        showAt(mixer, "Two", 0);
        assertNear(short.jointPositions(), [0, 0, 0, 2, 0, 0, 2, 0, 0], 1e-6);
    });
}
