// Usage: play_packs record|expect VALUES PACK...
// Plays packs with every decoder, whole and damaged, and writes the numbers or compares them with those written.

#include "tests/support/damaged_packs.h"

#include <posepress/crowd.h>
#include <posepress/cutout.h>
#include <posepress/motion_database.h>
#include <posepress/sprites.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstring>

#if defined(__linux__)
#include <sys/mman.h>
#endif

using namespace posepress::runtime;

namespace {

constexpr Decoder decoders[] = {Decoder::Fastest, Decoder::Narrow, Decoder::Portable};
constexpr std::size_t mostPackBytes = 1 << 20;

/// What packs come to.
struct Values {
    std::vector<float> exact;
    /// What passes through the C library's sines, which differ between platforms.
    std::vector<float> approximate;
};

template <typename Floats>
void append(std::vector<float>& values, const Floats* first, std::size_t count) {
    const std::size_t start = values.size();
    values.resize(start + count * sizeof(Floats) / sizeof(float));
    if (count > 0)
        std::memcpy(&values[start], first, count * sizeof(Floats));
}

std::vector<std::uint8_t> readFile(const char* path) {
    std::size_t size = 0;
    const FileReader files;
    std::vector<std::uint8_t> bytes(files.measure(nullptr, path, size) ? size : 0);
    if (!files.read(nullptr, path, bytes.data(), bytes.size()))
        bytes.clear();
    return bytes;
}

/// A copy that ends where memory does, so that reading past it crashes. Windows gets a plain one.
std::span<std::uint8_t> fenced(std::span<const std::uint8_t> bytes) {
#if defined(__linux__)
    static std::uint8_t* const end = [] {
        auto* start = static_cast<std::uint8_t*>(
            mmap(nullptr, 2 * mostPackBytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
        mprotect(start + mostPackBytes, mostPackBytes, PROT_NONE);
        return start + mostPackBytes;
    }();
#elif defined(__wasm__)
    constexpr std::size_t pageBytes = 1 << 16;
    static std::size_t endPage = 0;
    if (endPage != __builtin_wasm_memory_size(0))
        endPage = __builtin_wasm_memory_grow(0, mostPackBytes / pageBytes) + mostPackBytes / pageBytes;
    auto* const end = reinterpret_cast<std::uint8_t*>(endPage * pageBytes);
#else
    static std::vector<std::uint8_t> memory(mostPackBytes);
    std::uint8_t* const end = memory.data() + memory.size();
#endif
    return {std::copy_backward(bytes.begin(), bytes.end(), end), bytes.size()};
}

void playClip(const Skeleton& skeleton, const Clip& clip, std::uint32_t steps, Decoder decoder,
              std::vector<float>& values) {
    const std::uint32_t boneCount = clip.boneCount();
    std::vector<Transform> local(boneCount), layer(boneCount);
    std::vector<Matrix> world(boneCount), binds(boneCount, toMatrix({{0.6F, 0, 0, 0.8F}, {1, 2, 3}})),
        skinning(boneCount);
    std::vector<float> weights(clip.morphCount()), layerWeights(weights), mask(boneCount);
    setBranch(skeleton, boneCount / 3, 0.7F, mask.data());
    for (std::uint32_t step = 0; step <= steps; ++step) {
        const Playhead playhead = clip.locate(clip.durationSeconds() * step / steps);
        clip.samplePose(playhead, local.data(), decoder);
        clip.sampleWeights(playhead, weights.data(), decoder);
        const Transform bone = clip.sampleBone(playhead, step % boneCount, decoder);
        append(values, local.data(), boneCount);
        append(values, weights.data(), weights.size());
        append(values, &bone, 1);

        const Layer layers[] = {{&clip, playhead, 0.3F},
                                {&clip, {1, 0.5F}, 0.9F, LayerMode::Blend, mask.data()},
                                {&clip, {2, 0}, 0.5F, LayerMode::Additive}};
        const Character character{&skeleton, layers,        3, {}, {binds.data(), nullptr, boneCount}, skinning.data(),
                                  nullptr,   weights.data()};
        poseCharacters(&character, 1, {local.data(), {layer.data(), layerWeights.data()}, world.data()}, decoder);
        append(values, skinning.data(), boneCount);
        append(values, weights.data(), weights.size());
    }
}

/// False if a clip does not open.
bool playClips(const Pack& pack, std::uint32_t steps, std::vector<float>& values) {
    for (std::uint32_t index = 0; index < pack.clipCount(); ++index) {
        Clip clip;
        if (pack.openClip(index, clip) != Status::Ok)
            return false;
        for (const Decoder decoder : decoders)
            playClip(pack.skeleton(), clip, steps, decoder, values);
    }
    return true;
}

/// Only whether each opens is kept: what a damaged clip decodes to is not defined.
void playDamaged(std::span<const std::uint8_t> intact, Values& values) {
    constexpr std::uint32_t trials = 150;
    std::uint32_t random = 1;
    std::vector<float> ignored;
    for (std::uint32_t trial = 0; trial < trials; ++trial, ignored.clear()) {
        random = random * 1664525U + 1013904223U;
        const std::span<std::uint8_t> bytes = fenced(intact);
        bytes[(random >> 8U) % bytes.size()] ^= static_cast<std::uint8_t>(1U << (random >> 29U));
        posepress::testing::mendChecksums(bytes);
        Pack pack;
        const bool plays = pack.open(bytes.data(), bytes.size()) == Status::Ok && playClips(pack, 1, ignored);
        values.exact.push_back(plays ? 1 : 0);
    }
}

bool playMotions(const Pack& pack, Values& values) {
    MotionDatabase database;
    Motion motion;
    if (database.open(pack) != Status::Ok || database.openMotion(0U, motion) != Status::Ok)
        return false;
    std::vector<std::byte> memory(database.cacheSizeBytes());
    MotionCache cache(memory.data(), memory.size());
    std::vector<Transform> local(motion.boneCount());
    for (std::uint32_t frame = 0; frame < motion.frameCount(); frame += 7) {
        if (!motion.samplePose({frame, 0.25F}, cache, local.data()))
            return false;
        append(values.approximate, local.data(), local.size());
    }
    return true;
}

bool playRig(const Pack& pack, Values& values) {
    CutoutRig rig;
    CutoutPose pose;
    if (!rig.open(pack) || !pose.create(rig))
        return false;
    for (std::uint32_t index = 0; index < rig.animationCount(); ++index) {
        const CutoutAnimation& animation = rig.animation(index);
        for (int step = 0; step < 20; ++step) {
            animation.samplePose(animation.locate(animation.durationSeconds() * step / 19), pose);
            append(values.approximate, pose.solve().bones, rig.boneCount());
        }
    }
    return true;
}

bool playSprites(const Pack& pack, Values& values) {
    Sprites sprites;
    if (sprites.open(pack) != Status::Ok)
        return false;
    std::vector<SpriteQuad> quads(sprites.maxQuadCount());
    for (std::uint32_t frame = 0; frame < sprites.frameCount(); ++frame) {
        for (const SpriteQuad& quad :
             std::span(quads.data(), sprites.quads({frame}, quads.data(), sprites.maxQuadCount())))
            values.exact.insert(values.exact.end(), {quad.left, quad.top, quad.right, quad.bottom, quad.uLeft,
                                                     quad.vTop, quad.uRight, quad.vBottom});
    }
    return true;
}

bool play(const std::vector<std::uint8_t>& file, Values& values) {
    Pack pack;
    if (file.size() > mostPackBytes || pack.open(fenced(file).data(), file.size()) != Status::Ok)
        return false;
    switch (pack.content()) {
    case Content::MotionDatabase:
        return playMotions(pack, values);
    case Content::CutoutRig:
        return playRig(pack, values);
    case Content::Sprites:
        return playSprites(pack, values);
    case Content::Clips:
        break;
    }
    if (!playClips(pack, 61, values.exact))
        return false;
    playDamaged(file, values);
    return true;
}

} // namespace

int main(int argc, char** argv) {
    if (argc < 4)
        return 2;
    std::printf("%s, %s, %s\n", instructionSet(decoders[0]), instructionSet(decoders[1]), instructionSet(decoders[2]));
    Values values;
    for (const char* path : std::span(argv + 3, argv + argc)) {
        if (!play(readFile(path), values)) {
            std::printf("%s does not play\n", path);
            return 1;
        }
    }
    const std::size_t exactCount = values.exact.size();
    std::vector<float> found = std::move(values.exact);
    append(found, values.approximate.data(), values.approximate.size());

    if (std::string_view(argv[1]) == "record") {
        std::FILE* file = std::fopen(argv[2], "wb");
        const bool isWritten =
            file != nullptr && std::fwrite(found.data(), sizeof(float), found.size(), file) == found.size();
        return isWritten && std::fclose(file) == 0 ? 0 : 1;
    }
    const std::vector<std::uint8_t> recorded = readFile(argv[2]);
    std::vector<float> wanted;
    append(wanted, recorded.data(), recorded.size() / sizeof(float) * sizeof(float));
    std::size_t wrong = 0;
    for (std::size_t index = 0; index < std::min(found.size(), wanted.size()); ++index) {
        const float allowed = index < exactCount ? 0 : 1e-4F * (1 + std::abs(wanted[index]));
        wrong += std::abs(found[index] - wanted[index]) <= allowed ? 0 : 1;
    }
    std::printf("%zu numbers of %zu, %zu of them wrong\n", found.size(), wanted.size(), wrong);
    return wrong == 0 && found.size() == wanted.size() ? 0 : 1;
}
