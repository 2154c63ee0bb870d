import assert from "node:assert/strict";
import { test } from "node:test";
import { PackMixer, toAnimationGroups } from "posepress/babylon";
import { instantiate, loadInBabylon } from "./support/characters.js";
import { assertNear, compress, openClips, runtimePose, sample } from "./support/program.js";
import { blockRecipe, writeBlockRig } from "./support/rigs.js";

const block = writeBlockRig();
const pack = await openClips(compress(block, ...blockRecipe));

await test("the scene's frames move the skin's skeleton", async () => {
    const path = compress(sample("mannequin.glb"), "--clip=Walk");
    const { scene, root, container } = await loadInBabylon(sample("mannequin.glb"));
    new PackMixer(root, await openClips(path)).play("Walk");
    for (let frame = 0; frame < 10; ++frame) scene.render();
    const [skeleton] = container.skeletons;
    skeleton.prepare();
    const { bones } = runtimePose(path, "Walk", 0.16);
    for (const bone of skeleton.bones)
        assertNear(bone.getFinalMatrix().asArray(), bones[bone.name].world, 1e-5, bone.name);
});

await test("observers hear events, and the mixer goes with its root", async () => {
    const { scene, root } = await loadInBabylon(block);
    const mixer = new PackMixer(root, pack);
    const heard: string[] = [];
    mixer.onEventObservable.add(({ name }) => heard.push(name));
    mixer.onFinishedObservable.add(({ clip }) => heard.push(clip.name));
    scene.animationTimeScale = 10;
    mixer.play("Slide", { loop: false });
    for (let frame = 0; frame < 8; ++frame) scene.render();
    assert.deepEqual(heard, ["start", "<b>é", "late", "Slide"]);

    const action = mixer.play("One");
    mixer.autoUpdate = false;
    scene.render();
    assert.equal(action.time, 0);
    mixer.autoUpdate = true;
    root.dispose();
    mixer.play("One");
    scene.render();
    assert.equal(action.time, 0);
});

await test("it keeps the time of the scene's own animations", async (context) => {
    const { scene, root } = await loadInBabylon(block);
    scene.useConstantAnimationDeltaTime = false;
    context.mock.method(scene.getEngine(), "getDeltaTime", () => 50);
    const action = new PackMixer(root, pack).play("Slide");
    for (let frame = 0; frame < 4; ++frame) scene.render();
    assertNear([action.time], [0.2], 1e-9);
});

await test("copies are bound, whatever they have been called", async () => {
    const { root, container } = await loadInBabylon(block);
    const renamed = instantiate(container, (name) => `${name} of an enemy`);
    assert.throws(() => new PackMixer(renamed, pack), { code: "wrong-skeleton" });
    const copy = root.clone("hero", null);
    assert.ok(copy);
    for (const mixer of [
        new PackMixer(copy, pack),
        new PackMixer(renamed, pack, { nameOf: (node) => node.name.split(" ")[0] }),
    ]) {
        mixer.play("Two");
        assert.equal(mixer.update(0).bones[2]?.position.x, 2);
    }
    assert.equal(container.transformNodes.find((node) => node.name === "Leg")?.position.x, 0);
});

await test("baked groups tell of events, and add", async () => {
    const { scene, root } = await loadInBabylon(block);
    const heard: string[] = [];
    const [one, nudge, slide] = toAnimationGroups(root, pack, {
        clips: ["One", "Nudge", "Slide"],
        onEvent: ({ name }) => heard.push(name),
    });
    slide.play();
    for (let frame = 0; frame < 70; ++frame) scene.render();
    assert.deepEqual(heard, ["start", "<b>é", "late"]);

    one.weight = 1;
    for (const group of [one, nudge]) group.play(true);
    for (let frame = 0; frame < 3; ++frame) scene.render();
    const leg = scene.getTransformNodeByName("Leg");
    assert.ok(leg);
    assertNear([leg.position.x, leg.scaling.x], [1.5, 2], 1e-6);
});
