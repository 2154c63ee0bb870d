// Updates a crowd on several threads, for ThreadSanitizer to watch: threaded_crowd start|split|overlap RIG CLIPS
#include <posepress/scene.h>

#include <algorithm>
#include <cstdio>
#include <functional>
#include <random>
#include <thread>
#include <vector>

using namespace posepress::runtime;

namespace {

constexpr std::uint32_t threadCount = 4;
constexpr std::uint32_t objectCount = 400;
constexpr std::uint32_t rangeSize = objectCount / threadCount;
constexpr double tickSeconds = 1.0 / 60;

struct Assets {
    PackFile rigFile, clipFile;
    CutoutRig rig;
    Clip clip;
};

/// Rigs, skeletons and null objects, of which half hang from any other, across the ranges and in both directions.
std::vector<ObjectId> populate(Scene& scene, const Assets& assets) {
    std::mt19937 random;
    std::vector<ObjectId> objects;
    for (std::uint32_t i = 0; i < objectCount; ++i) {
        const ObjectId object = objects.emplace_back(i % 3 == 0   ? scene.add(assets.rig)
                                                     : i % 3 == 1 ? scene.add(assets.clipFile.pack().skeleton())
                                                                  : scene.addNull());
        scene.play(object, assets.rig.animation(i % assets.rig.animationCount()), Playback::Loop, i * 0.01);
        scene.play(object, assets.clip, Playback::Loop, i * 0.01);
    }
    for (std::uint32_t i = 0; i < objectCount; i += 2) {
        const auto parent = static_cast<std::uint32_t>(random() % objectCount);
        std::ignore = scene.attach(objects[i], objects[parent], Marker{parent % 3 == 2 ? notFound : 1});
    }
    return objects;
}

void onEveryThread(const std::function<void(std::uint32_t first)>& task) {
    std::vector<std::jthread> threads;
    for (std::uint32_t thread = 0; thread < threadCount; ++thread)
        threads.emplace_back(task, thread * rangeSize);
}

bool agreesWithOneThread(const Assets& assets) {
    Scene alone, shared;
    const std::vector<ObjectId> objects = populate(alone, assets);
    populate(shared, assets);
    for (int tick = 0; tick < 10; ++tick) {
        alone.update(tickSeconds);
        alone.update(tickSeconds);
        onEveryThread([&](std::uint32_t first) {
            shared.update(first, rangeSize, tickSeconds);
            // Meanwhile each thread opens the same bytes, and samples the same rig, for itself.
            CutoutRig own;
            CutoutPose pose;
            if (own.open(assets.rigFile.pack()) && pose.create(assets.rig))
                assets.rig.animation(0).samplePose({first % 3, 0.5F}, pose);
        });
        onEveryThread([&](std::uint32_t first) {
            for (std::uint32_t index = first; index < first + rangeSize; ++index)
                shared.setPlacement(objects[index], shared.placement(objects[index]));
            shared.animate(first, rangeSize, tickSeconds);
        });
        onEveryThread([&](std::uint32_t first) { shared.place(first, rangeSize); });
    }
    return std::ranges::all_of(objects, [&](ObjectId object) {
        return std::ranges::equal(alone.world(object, Marker{0}).m, shared.world(object, Marker{0}).m) &&
               std::ranges::equal(alone.world(object).m, shared.world(object).m);
    });
}

} // namespace

int main(int argc, char** argv) {
    if (argc != 4)
        return argc == 2 && std::string_view(argv[1]) == "start" ? 0 : 2;
    Assets assets;
    if (!assets.rigFile.read(argv[2]) || !assets.rig.open(assets.rigFile.pack()) || !assets.clipFile.read(argv[3]) ||
        assets.clipFile.pack().openClip(0U, assets.clip) != Status::Ok) {
        std::puts("The packs cannot be read.");
        return 1;
    }
    if (std::string_view(argv[1]) == "overlap") {
        Scene scene;
        populate(scene, assets);
        onEveryThread([&](std::uint32_t) { scene.update(0, 8, tickSeconds); });
        return 0;
    }
    const bool agrees = agreesWithOneThread(assets);
    std::puts(agrees ? "Four threads give the same bits as one." : "Four threads differ from one.");
    return agrees ? 0 : 1;
}
