import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { checkAgreement } from "./support/agreement.js";
import { corpus } from "./support/program.js";

assert.ok(corpus, "POSEPRESS_CORPUS is not set");
const folder = join(corpus, "rigs");
const rigs = readdirSync(folder).filter((name) => /\.(glb|gltf)$/.test(name));
assert.ok(rigs.length > 0, `${folder} has no glTF files`);

for (const name of rigs) {
    // The bytes are as hard to decode by either measure, and this one encodes faster.
    await test(`${name} stands as the runtime has it`, (context) =>
        checkAgreement(context, join(folder, name), ["--measure=shell"], [0.37]));
}
