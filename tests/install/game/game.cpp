// Prints how many animations each pack holds.

#include <posepress/cutout.h>
#include <posepress/motion_database.h>
#include <posepress/sprites.h>

#include <cstdio>
#include <fstream>
#include <iterator>
#include <string>

using namespace posepress::runtime;

int main(int argc, char** argv) {
    for (char** path = argv + 1; path < argv + argc; ++path) {
        std::ifstream file(*path, std::ios::binary);
        const std::string bytes(std::istreambuf_iterator<char>(file), {});
        Pack pack;
        MotionDatabase database;
        Sprites sprites;
        CutoutRig rig;
        if (pack.open(bytes.data(), bytes.size()) != Status::Ok)
            return 1;
        if (database.open(pack) == Status::Ok)
            std::printf("%u motions\n", database.motionCount());
        else if (sprites.open(pack) == Status::Ok)
            std::printf("%u sprite frames\n", sprites.frameCount());
        else if (rig.open(pack))
            std::printf("%u rig animations\n", rig.animationCount());
        else
            std::printf("%u clips\n", pack.clipCount());
    }
    return 0;
}
