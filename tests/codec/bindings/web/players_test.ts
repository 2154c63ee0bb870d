import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { type Matrix2, RigPlayer, SpritePlayer, loadRig, loadSprites } from "posepress";
import { assertNear, compress, largestGap, run, runtimePose, sample, workFolder } from "./support/program.js";

const rigPath = compress(sample("windup_ske.json"));
const rig = await loadRig(readFileSync(rigPath));
const numbersOf = ({ a, b, c, d, x, y }: Matrix2): number[] => [a, b, c, d, x, y];
const bonesOf = (player: RigPlayer): number[] => rig.bones.flatMap(({ name }) => numbersOf(player.boneMatrix(name)));

await test("a rig's bones are the runtime's", () => {
    assert.equal(rig.animations.length, 4);
    for (const { name } of rig.animations) {
        const { bones } = runtimePose(rigPath, name, 0.43);
        assertNear(
            bonesOf(new RigPlayer(rig).play(name).update(0.43)),
            rig.bones.flatMap((bone) => bones[bone.name].world),
            1e-4,
            name,
        );
    }
});

const koiPath = compress(sample("koi.json"));
const koi = await loadRig(readFileSync(koiPath));

await test("a rig's triangles are the runtime's, in parts and as a whole", () => {
    const { slots } = JSON.parse(run("pose", koiPath, "--clip=swim", "--time=0.7", "--json")) as {
        slots: { vertices: number[][] }[];
    };
    const player = new RigPlayer(koi).play("swim").update(0.7);
    const { positions, pixels, indices, batches } = player.buffers();
    const wanted = slots.flatMap(({ vertices }) => vertices);
    assertNear(
        [...positions],
        wanted.flatMap(([x, y]) => [x, y]),
        1e-3,
    );
    assertNear(
        [...pixels],
        wanted.flatMap(([, , u, v]) => [u, v]),
        1e-3,
    );
    assert.deepEqual(
        batches.map(({ indexCount }) => indexCount),
        [6, 168, 6, 6, 6],
    );
    const { mesh } = player.parts[1];
    assert.deepEqual(mesh?.positions, positions.slice(8, 98));
    assert.deepEqual(
        mesh.indices,
        indices.slice(6, 174).map((index) => index - 4),
    );
});

await test("each player wears its own skins", () => {
    const [day, night] = [new RigPlayer(koi).play("swim"), new RigPlayer(koi).play("swim")];
    night.skins = ["night"];
    const [dark, light] = [night.update(0.1).parts[1], day.update(0.1).parts[1]];
    assert.deepEqual([light.region.y, dark.region.y, day.skins], [4, 288, []]);
    assert.deepEqual(dark.mesh?.positions, light.mesh?.positions);
    assert.throws(() => (day.skins = ["noon"]), /noon/);
});

await test("a rig's events come once for each time that they are passed", () => {
    const player = new RigPlayer(koi).play("dart");
    const passed: string[] = [];
    player.onEvent = ({ name, audio, number }) => passed.push(`${name} ${audio} ${number.toFixed(1)}`);
    for (const seconds of [0.1, 0.1, 0.9, 0.2]) player.update(seconds);
    assert.deepEqual(passed, ["bubble bubble.ogg 0.0", "stroke  1.8", "bubble bubble.ogg 0.0", "stroke  1.8"]);
});

await test("a rig cross-fades without a jump, also when interrupted, and finishes", () => {
    const player = new RigPlayer(rig).play("walk").update(0.3);
    for (const name of ["idle", "wave"]) {
        const before = bonesOf(player);
        assertNear(bonesOf(player.play(name, { fadeSeconds: 0.4 })), before, 1e-4);
        assert.ok(largestGap(bonesOf(player.update(0.2)), bonesOf(new RigPlayer(rig).play(name).update(0.2))) > 1);
    }
    assertNear(bonesOf(player.update(0.3)), bonesOf(new RigPlayer(rig).play("wave").update(0.5)), 1e-4);
    const finished: string[] = [];
    player.onFinished = ({ name }) => finished.push(name);
    player.update(5).update(5);
    assert.deepEqual(finished, ["wave"]);
});

await test("markers follow their bones", () => {
    const player = new RigPlayer(rig).play("somersault").update(0.8);
    assertNear(numbersOf(player.markerMatrix("hand_near")), numbersOf(player.boneMatrix("hand_near")), 1e-4);
    const { x, y } = player.boneMatrix("name_tag");
    assertNear(numbersOf(player.markerMatrix("name_tag")), [1, 0, 0, 1, x, y], 1e-4);
    assert.throws(() => player.markerMatrix("hat"), /no marker 'hat'/);
});

await test("a sprite steps through its frames, loops or finishes", async () => {
    run("sprites", sample("knight.json"), "-o", join(workFolder, "knight"), "--method=grid");
    const pack = await loadSprites(readFileSync(join(workFolder, "knight/sprites.ppk")));
    const player = new SpritePlayer(pack).play("walk", { loop: true });
    const first = player.frame;
    assert.equal(first, 90);
    assert.equal(player.update(0.05).frame, first + 1);
    assert.equal(player.play("walk", { loop: true }).update(0.99).frame, first + 1);
    const finished: string[] = [];
    player.onFinished = ({ name }) => finished.push(name);
    assert.equal(player.play("walk", { loop: false }).update(0.5).update(0.5).update(0.5).frame, first + 29);
    assert.deepEqual(finished, ["walk"]);
    assert.equal(player.show(pack.frames[7].name).update(1).frame, 7);
    assert.throws(() => player.show(300), /no frame 300/);
    assert.throws(() => player.update(-1), /0 or more/);
});
