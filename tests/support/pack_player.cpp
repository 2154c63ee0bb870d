// Uses the runtime and its C API alone, so that the fuzzer can build it with sanitizers.

#include "tests/support/c_pack_player.h"
#include "tests/support/damaged_packs.h"

#include <posepress/clip_marks.h>
#include <posepress/crowd.h>
#include <posepress/events.h>
#include <posepress/ik.h>
#include <posepress/motion_database.h>
#include <posepress/root_motion.h>
#include <posepress/scene.h>
#include <posepress/sprites.h>

#include <cstdlib>
#include <tuple>
#include <utility>

namespace posepress::testing {
namespace {

using namespace runtime;

constexpr double sharesOfDuration[] = {0.0, 0.37, 0.99, 1.0};

void read(std::string_view name) {
    [[maybe_unused]] const volatile std::size_t hash = std::hash<std::string_view>()(name);
}

/// A game would index its own arrays with it.
void requireBelow(std::uint32_t index, std::uint32_t count) {
    if (index >= count)
        std::abort();
}

void readNames(const Skeleton& skeleton) {
    for (std::uint32_t bone = 0; bone < skeleton.boneCount(); ++bone)
        read(skeleton.boneName(bone));
    for (std::uint32_t morph = 0; morph < skeleton.morphCount(); ++morph)
        read(skeleton.morphName(morph));
}

/// Whatever numbers a pack gives go on into blending, skinning and IK.
void poseCharacter(const Skeleton& skeleton, const runtime::Clip& clip, Decoder decoder) {
    const std::uint32_t last = skeleton.boneCount() - 1;
    std::vector<Transform> local(skeleton.boneCount()), layer(local);
    std::vector<Matrix> world(local.size()), binds(world), skinning(world);
    std::vector<float> weights(skeleton.morphCount()), layerWeights(weights);
    const Layer layers[] = {{&clip, {0, 0.5F}}, {&clip, {1, 0}}, {&clip, {2, 0}, 0.5F, LayerMode::Additive}};
    const Character character{&skeleton,    layers,        3, {}, {binds.data(), nullptr, last + 1}, skinning.data(),
                              world.data(), weights.data()};
    requireBelow(0, poseCharacters(&character, 1, {local.data(), {layer.data(), layerWeights.data()}}, decoder));
    solve(skeleton, TwoBoneIk{0, last / 2, last, {1, 2, 3}}, local.data(), world.data());
    solve(skeleton, AimIk{last, {1, 2, 3}}, local.data(), world.data());
}

Status playExtras(const Pack& pack, std::uint32_t index, double durationSeconds) {
    ClipMarks marks;
    Events events;
    RootMotion root;
    for (const Status status : {marks.open(pack, index), events.open(pack, index), root.open(pack, index)}) {
        if (status != Status::Ok)
            return status;
    }
    read(marks.baseClip);
    for (const double share : {-2.5, 0.0, 0.37, 1.0, 3.2}) {
        for (const Playback playback : {Playback::Clamp, Playback::Loop}) {
            const double seconds = share * durationSeconds;
            std::ignore = std::pair(root.at(seconds, playback), root.between(0, seconds, playback));
            for (const Event event : events.between(0, seconds, playback))
                read(event.name);
        }
    }
    return Status::Ok;
}

Status playClips(const Pack& pack) {
    std::vector<Transform> local(pack.skeleton().boneCount());
    std::vector<Matrix> world(local.size());
    std::vector<float> weights(pack.skeleton().morphCount());
    for (std::uint32_t index = 0; index < pack.clipCount(); ++index) {
        runtime::Clip clip;
        if (const Status status = pack.openClip(index, clip); status != Status::Ok)
            return status;
        if (const Status status = playExtras(pack, index, clip.durationSeconds()); status != Status::Ok)
            return status;
        for (const auto decoder : {Decoder::Fastest, Decoder::Narrow, Decoder::Portable}) {
            poseCharacter(pack.skeleton(), clip, decoder);
            for (const double share : sharesOfDuration) {
                const Playhead playhead = clip.locate(share * clip.durationSeconds());
                clip.samplePose(playhead, local.data(), decoder);
                pack.skeleton().localToWorld(local.data(), world.data(), {}, decoder);
                clip.sampleWeights(playhead, weights.data(), decoder);
                std::ignore = clip.sampleBone(playhead, clip.boneCount() - 1, decoder);
            }
        }
    }
    return pack.clipCount() > 0 ? Status::Ok : Status::NoSuchClip;
}

Status playMotions(const Pack& pack) {
    MotionDatabase database;
    if (const Status status = database.open(pack); status != Status::Ok)
        return status;
    std::vector<Transform> local(pack.skeleton().boneCount());
    std::vector<std::byte> memory(database.cacheSizeBytes());
    MotionCache cache(memory.data(), memory.size());
    for (std::uint32_t index = 0; index < database.motionCount(); ++index) {
        Motion motion;
        if (const Status status = database.openMotion(index, motion); status != Status::Ok)
            return status;
        std::ignore = motion.window(motion.windowCount() - 1);
        for (const double share : sharesOfDuration) {
            const Playhead playhead = motion.locate(share * motion.durationSeconds());
            std::ignore = motion.samplePose(playhead, cache, local.data(), {share < 0.9, true});
            for (std::uint32_t contact = 0; contact < database.contactCount(); ++contact)
                std::ignore = std::pair(motion.isPlanted(playhead, contact),
                                        pack.skeleton().boneName(database.contactBone(contact)));
        }
    }
    return Status::Ok;
}

Status playSprites(const Pack& pack) {
    Sprites sprites;
    if (const Status status = sprites.open(pack); status != Status::Ok)
        return status;
    for (std::uint32_t page = 0; page < sprites.pageCount(); ++page)
        read(sprites.page(page).fileName);
    std::vector<SpriteQuad> erased(sprites.maxQuadCount());
    std::vector<SpriteQuad> drawn(erased.size());
    SpritePose shown;
    for (std::uint32_t frame = 0; frame < sprites.frameCount(); ++frame) {
        read(sprites.frame(frame).name);
        const SpritePose next{frame, static_cast<SpriteFlip>(frame / 2 % 4)};
        std::ignore =
            sprites.changes(std::exchange(shown, next), next, erased.data(), drawn.data(), sprites.maxQuadCount());
        for (const SpriteQuad& quad :
             std::span(drawn.data(), sprites.quads(next, drawn.data(), sprites.maxQuadCount())))
            requireBelow(quad.page, sprites.pageCount());
    }
    for (std::uint32_t index = 0; index < sprites.animationCount(); ++index) {
        read(sprites.animation(index).name);
        for (const double share : sharesOfDuration)
            std::ignore = sprites.frame(sprites.frameAt(index, share * sprites.animation(index).durationSeconds));
    }
    return Status::Ok;
}

void draw(const CutoutRig& rig, const CutoutFrame& frame) {
    for (const std::uint16_t slot : std::span(frame.drawOrder, rig.slotCount())) {
        requireBelow(slot, rig.slotCount());
        requireBelow(rig.slot(slot).bone, rig.boneCount());
        if (frame.images[slot] == noImage)
            continue;
        requireBelow(frame.images[slot], rig.imageCount());
        requireBelow(rig.image(frame.images[slot]).page, rig.pageCount());
        read(rig.pageName(rig.image(frame.images[slot]).page));
    }
}

void drawTriangles(const CutoutRig& rig, const Scene& scene, ObjectId figure) {
    // Slots that share one large mesh would make sound input merely slow.
    constexpr std::uint32_t most = 100'000;
    const CutoutCounts limits = rig.drawLimits();
    std::vector<CutoutVertex> vertices(std::min(limits.vertices, most));
    std::vector<std::uint32_t> indices(std::min(limits.indices, most));
    std::vector<CutoutPart> parts(limits.parts);
    const CutoutCounts room{std::min(limits.vertices, most), std::min(limits.indices, most), limits.parts};
    const CutoutCounts drawn = scene.draw(figure, {vertices.data(), indices.data(), parts.data(), room});
    for (const std::uint32_t index : std::span(indices).first(drawn.indices))
        requireBelow(index, drawn.vertices);
}

void readEvents(const CutoutRig& rig, const CutoutAnimation& animation) {
    for (std::uint32_t index = 0; index < animation.events().count(); ++index) {
        const CutoutEvent& event = animation.event(index);
        for (const std::string_view text : {animation.events()[index].name, event.name, event.text, event.audio})
            read(text);
        requireBelow(static_cast<std::uint32_t>(event.bone + 1), rig.boneCount() + 1);
        requireBelow(static_cast<std::uint32_t>(event.slot + 1), rig.slotCount() + 1);
    }
}

Status playRig(const Pack& pack) {
    CutoutRig rig;
    if (const LoadStatus status = rig.open(pack); !status)
        return status.failure == LoadFailure::BadPack ? status.pack : Status::Malformed;
    CutoutPose pose;
    Scene scene;
    if (!pose.create(rig) || !scene.reserve(2))
        std::abort();
    const ObjectId figure = scene.add(rig);
    const ObjectId prop = scene.addNull();
    for (std::uint32_t index = 0; index < rig.animationCount(); ++index) {
        const CutoutAnimation& animation = rig.animation(index);
        read(animation.name());
        for (const double share : sharesOfDuration) {
            animation.samplePose(animation.locate(share * animation.durationSeconds()), pose);
            draw(rig, pose.solve());
        }
        readEvents(rig, animation);
        scene.addSkin(figure, index);
        scene.fadeTo(figure, animation, Playback::Loop, 0.5);
        scene.update(0.3);
        drawTriangles(rig, scene, figure);
    }
    for (std::uint32_t marker = 0; marker < rig.markerCount(); ++marker) {
        read(rig.markerName(marker));
        std::ignore = scene.attach(prop, figure, rig.marker(marker));
        scene.update(0.1);
    }
    return Status::Ok;
}

} // namespace

Status playPack(std::span<const std::uint8_t> bytes) {
    playPackThroughC(bytes);
    Pack pack;
    if (const Status status = pack.open(bytes.data(), bytes.size()); status != Status::Ok)
        return status;
    readNames(pack.skeleton());
    switch (pack.content()) {
    case Content::Sprites:
        return playSprites(pack);
    case Content::MotionDatabase:
        return playMotions(pack);
    case Content::CutoutRig:
        return playRig(pack);
    case Content::Clips:
        break;
    }
    return playClips(pack);
}

} // namespace posepress::testing
