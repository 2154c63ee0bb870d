// Plays one second of a clip with nothing but the runtime: game PACK CLIP BONE
#include <posepress/pack.h>

#include <cstdio>
#include <fstream>
#include <iterator>
#include <vector>

using namespace posepress::runtime;

int main(int argc, char** argv) {
    if (argc != 4)
        return 2;
    std::ifstream file(argv[1], std::ios::binary);
    const std::vector<char> bytes(std::istreambuf_iterator<char>(file), {});

    Pack pack;
    Clip clip;
    Status status = pack.open(bytes.data(), bytes.size());
    if (status == Status::Ok)
        status = pack.openClip(argv[2], clip);
    if (status != Status::Ok) {
        std::fprintf(stderr, "cannot read the pack: %s\n", describe(status));
        return 1;
    }
    const std::int32_t bone = pack.skeleton().findBone(argv[3]);
    if (bone == notFound)
        return 1;

    std::vector<Transform> local(clip.boneCount());
    std::vector<Matrix> world(clip.boneCount());
    for (int tick = 0; tick < 60; ++tick) {
        const double seconds = tick / 60.0;
        clip.samplePose(clip.locate(seconds, Playback::Loop), local.data());
        pack.skeleton().localToWorld(local.data(), world.data());
        const float* position = &world[static_cast<std::size_t>(bone)].m[12];
        std::printf("%.2f s: %s is at %.3f %.3f %.3f\n", seconds, argv[3], position[0], position[1], position[2]);
    }
    return 0;
}
