#include "codec/io/files.h"
#include "codec/io/output_set.h"
#include "resources/samples/cutout/koi.h"
#include "resources/samples/cutout/windup.h"

#include <nlohmann/json.hpp>

#include <iostream>

int main(int argc, char** argv) {
    using namespace posepress;
    if (argc != 2) {
        std::cerr << "usage: posepress_make_cutout_sample FOLDER\n";
        return 2;
    }
    try {
        const std::filesystem::path folder = argv[1];
        std::filesystem::create_directories(folder);
        const samples::WindupArt art = samples::paintWindup();
        if (!art.page.save(QString::fromStdString((folder / "windup_tex.png").string())))
            throw Error("windup_tex.png cannot be written");

        Json atlas{{"name", "windup"}, {"imagePath", "windup_tex.png"}, {"scale", samples::windupAtlasScale}};
        for (const auto& [name, part] : art.parts)
            atlas["SubTexture"].push_back({{"name", name},
                                           {"x", part.region.x()},
                                           {"y", part.region.y()},
                                           {"width", part.region.width()},
                                           {"height", part.region.height()}});
        writeFile(folder / "windup_tex.json", asBytes(atlas.dump()));
        writeFile(folder / "windup_ske.json", asBytes(samples::windupSkeleton(art).dump()));

        const samples::KoiArt koi = samples::paintKoi();
        if (!koi.page.save(QString::fromStdString((folder / "koi.png").string())))
            throw Error("koi.png cannot be written");
        writeFile(folder / "koi.atlas", asBytes(koi.atlas));
        writeFile(folder / "koi.json", asBytes(samples::koiSkeleton().dump()));
        return 0;
    } catch (const std::exception& error) {
        std::cerr << "error: " << error.what() << '\n';
        return 1;
    }
}
