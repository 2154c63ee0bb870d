#include "codec/io/gltf/glb_writer.h"
#include "codec/io/output_set.h"
#include "resources/samples/samples.h"

#include <iostream>

int main(int argc, char** argv) {
    using namespace posepress;
    if (argc != 2) {
        std::cerr << "usage: posepress_make_samples FOLDER\n";
        return 2;
    }
    try {
        const std::filesystem::path folder = argv[1];
        std::filesystem::create_directories(folder);
        writeFile(folder / "mannequin.glb", samples::dressedMannequinGlb());
        const samples::Sample tentacle = samples::makeTentacle();
        writeFile(folder / "tentacle.glb", toGlb(tentacle.rig, tentacle.clips, tentacle.mesh));
        return 0;
    } catch (const std::exception& error) {
        std::cerr << "error: " << error.what() << '\n';
        return 1;
    }
}
