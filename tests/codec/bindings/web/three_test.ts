import assert from "node:assert/strict";
import { test } from "node:test";
import { PackMixer, toAnimationClips } from "posepress/three";
import { AnimationMixer, Euler, Group, Quaternion } from "three";
import { loadInThree } from "./support/characters.js";
import { assertNear, compress, openClips, sample } from "./support/program.js";
import { blockRecipe, writeBlockRig } from "./support/rigs.js";

const block = writeBlockRig();
const pack = await openClips(compress(block, ...blockRecipe));

await test("a bone's Euler angles follow the pose, and can be changed on top of it", async () => {
    const { scene } = await loadInThree(sample("mannequin.glb"));
    const mixer = new PackMixer(scene, await openClips(compress(sample("mannequin.glb"), "--clip=Wave")));
    const arm = scene.getObjectByName("RightForearm");
    assert.ok(arm);
    const { rotation } = arm;
    mixer.play("Wave");
    for (let frame = 0; frame < 3; ++frame) {
        mixer.update(0.6);
        const wanted = new Euler().setFromQuaternion(arm.quaternion);
        assert.ok(rotation.clone().equals(wanted));
        mixer.update(0);
        rotation.y += 2;
        wanted.y += 2;
        assert.ok(rotation.equals(wanted));
        assert.ok(arm.quaternion.equals(new Quaternion().setFromEuler(wanted)));
    }
    arm.quaternion.identity();
    assertNear([rotation.x, rotation.y, rotation.z], [0, 0, 0], 0);
});

await test("what no clip moves is left to the game", async () => {
    const { scene } = await loadInThree(block);
    const mixer = new PackMixer(scene, pack);
    const [, arm, , socket] = mixer.bones;
    assert.ok(arm && socket);
    mixer.play("One");
    mixer.update(0.1);
    socket.position.x = arm.position.x = 7;
    mixer.update(0.1);
    assert.deepEqual([arm.position.x, socket.position.x], [1, 7]);
});

await test("listeners hear events, and may play the next clip", async () => {
    const mixer = new PackMixer((await loadInThree(block)).scene, pack);
    const heard: string[] = [];
    mixer.addEventListener("event", ({ name, action }) => heard.push(`${action.clip.name} ${name}`));
    mixer.addEventListener("finished", () => mixer.play("Two"));
    mixer.play("Slide", { loop: false });
    mixer.update(2).update(0);
    assert.deepEqual(heard, ["Slide start", "Slide <b>é", "Slide late"]);
    assert.equal(mixer.bones[1]?.position.x, 2);
});

await test("root motion follows the model's own turn and scale", async () => {
    const { scene } = await loadInThree(block);
    scene.scale.setScalar(3);
    scene.rotation.y = Math.PI / 2;
    const mixer = new PackMixer(new Group().add(scene), pack);
    mixer.play("March");
    mixer.update(1);
    assertNear(scene.position.toArray(), [6, 0, 0], 1e-5);
    assert.throws(() => new PackMixer(scene.children[0], pack), /'Body' is a bone\. Give the node above it/);
});

await test("baked clips are valid, keep their events, add, and serve a clone", async () => {
    const { scene } = await loadInThree(block);
    const clips = toAnimationClips(scene, pack, { clips: ["One", "Nudge", "Slide"] });
    assert.ok(clips.every((clip) => clip.validate()));
    assert.deepEqual(clips[2].userData, { events: pack.clip("Slide").events });
    const copy = scene.clone();
    const mixer = new AnimationMixer(copy);
    for (const clip of clips.slice(0, 2)) mixer.clipAction(clip).play();
    mixer.update(0.5);
    const leg = copy.getObjectByName("Leg");
    assert.ok(leg);
    assertNear([leg.position.x, leg.scale.x], [1.5, 2], 1e-6);
});
