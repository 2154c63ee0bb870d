// Two seconds of a game, with nothing but the runtime. It plays a 3D clip, a sprite and a 2D rig, hangs a prop from
// each character, and prints where a real game would draw.
//
//     game_loop mannequin.ppk sprites.ppk windup.ppk lantern.ppk
#include <posepress/scene.h>
#include <posepress/sprites.h>

#include <cstdio>
#include <cstdlib>
#include <vector>

using namespace posepress::runtime;

namespace {

void require(LoadStatus status) {
    if (!status) {
        std::fprintf(stderr, "cannot read the pack: %s\n", describe(status));
        std::exit(1);
    }
}

void require(bool isDone) {
    if (!isDone) {
        std::fputs("the packs lack something that the game needs\n", stderr);
        std::exit(1);
    }
}

/// Gives the number of quads.
int drawRig(const Scene& scene, ObjectId object, const CutoutRig& rig) {
    const Matrix2 world = toPlane(scene.world(object));
    const CutoutFrame frame = scene.frame(object);
    int quadCount = 0;
    for (std::uint32_t place = 0; place < rig.slotCount(); ++place) {
        const std::uint16_t slot = frame.drawOrder[place];
        if (frame.images[slot] == noImage)
            continue;
        const CutoutImage& image = rig.image(frame.images[slot]);
        [[maybe_unused]] const Matrix2 toScreen =
            multiply2(world, multiply2(frame.bones[rig.slot(slot).bone], image.toBone));
        // Here a game draws the image's rectangle of its page through toScreen, in frame.colours[slot].
        ++quadCount;
    }
    return quadCount;
}

} // namespace

int main(int argc, char** argv) {
    if (argc != 5)
        return 2;

    // Loading. Each of these calls can also take the game's own FileReader and Allocator.
    PackFile heroFile, knightFile, toyFile, lanternFile;
    require(heroFile.read(argv[1]));
    require(knightFile.read(argv[2]));
    require(toyFile.read(argv[3]));
    require(lanternFile.read(argv[4]));
    Clip wave;
    Sprites knight;
    CutoutRig toyRig, lanternRig;
    require(heroFile.pack().openClip("Wave", wave));
    require(knight.open(knightFile.pack()));
    require(toyRig.open(toyFile.pack()));
    require(lanternRig.open(lanternFile.pack()));

    const Skeleton& skeleton = heroFile.pack().skeleton();
    const Marker leftHand{skeleton.findBone("LeftHand")}, rightHand{skeleton.findBone("RightHand")};
    const Marker* grip = toyRig.findMarker("hand_near");
    const CutoutAnimation* walk = toyRig.findAnimation("walk");
    const std::int32_t attack = knight.findAnimation("attack");
    require(grip != nullptr && walk != nullptr && attack != notFound && lanternRig.animationCount() > 0);
    std::vector<SpriteQuad> quads(knight.maxQuadCount());

    // The scene. The sword is a null object: the game has its mesh, and only asks where it is.
    Scene scene;
    const ObjectId hero = scene.add(skeleton), sword = scene.addNull();
    const ObjectId toy = scene.add(toyRig), lantern = scene.add(lanternRig);
    require(scene.play(hero, wave, Playback::Loop) && scene.play(toy, *walk, Playback::Loop) &&
            scene.play(lantern, lanternRig.animation(0), Playback::Loop));
    require(scene.attach(sword, hero, leftHand) == AttachStatus::Ok);
    require(scene.attach(lantern, toy, *grip) == AttachStatus::Ok);

    // The loop, which never allocates.
    constexpr double tickSeconds = 1.0 / 60;
    for (int tick = 1; tick <= 120; ++tick) {
        const double seconds = tick * tickSeconds;
        scene.setPlacement(toy, fromPlane({1, 0, 0, 1, static_cast<float>(150 * seconds), 0}));
        // A job system would call scene.update(first, count, tickSeconds) for ranges up to scene.size().
        scene.update(tickSeconds);
        if (tick == 60)
            require(scene.attach(sword, hero, rightHand, Placing::Stay) == AttachStatus::Ok);

        const SpritePose pose{knight.frameAt(static_cast<std::uint32_t>(attack), seconds)};
        const std::uint32_t spriteQuads = knight.quads(pose, quads.data(), knight.maxQuadCount());
        const int rigQuads = drawRig(scene, toy, toyRig) + drawRig(scene, lantern, lanternRig);
        const Matrix blade = scene.world(sword);
        const Matrix2 light = toPlane(scene.world(lantern));
        std::printf("%.2f s: sword %.4f %.4f %.4f m, lantern %.2f %.2f px, %d rig quads, sprite frame %u in %u quads\n",
                    seconds, blade.m[12], blade.m[13], blade.m[14], light.x, light.y, rigQuads, pose.frame,
                    spriteQuads);
    }
    return 0;
}
