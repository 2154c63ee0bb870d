#include "codec/io/sprites/image_file.h"
#include "codec/io/sprites/sprite_import.h"
#include "codec/pipeline/sprites/sprite_pipeline.h"
#include "tests/codec/io/file_testing.h"
#include "tests/codec/io/sprites/sprite_testing.h"
#include "tests/codec/sprites/generated_sprites.h"
#include "tests/support/needs.h"

#include <QBuffer>
#include <QImage>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QtEndian>

#include <zlib.h>

using namespace posepress;
using namespace posepress::sprites;
using namespace posepress::testing;
namespace fs = std::filesystem;

namespace {

std::string saved(const QImage& image, const char* format) {
    QBuffer buffer;
    image.save(&buffer, format);
    return buffer.data().toStdString();
}

struct GifFrame {
    sprites::Rect area;
    /// Into red, green, blue and transparent.
    int colour;
    int centiseconds;
    int disposal;
};

/// Of 4×1 pixels. Each pixel follows a code that clears the table, so that nothing is compressed.
std::string gif(std::initializer_list<GifFrame> frames) {
    using namespace std::string_literals;
    std::string file = "GIF89a\4\0\1\0\x81\0\0\xFF\0\0\0\xFF\0\0\0\xFF\0\0\0!\xFF\x0BNETSCAPE2.0\3\1\2\0\0"s;
    const auto bytes = [&](std::initializer_list<int> values) {
        for (const int value : values)
            file += static_cast<char>(value);
    };
    for (const auto& [area, colour, centiseconds, disposal] : frames) {
        bytes({'!', 0xF9, 4, disposal << 2 | 1, centiseconds, 0, 3, 0});
        bytes({',', area.left, 0, 0, 0, area.width(), 0, 1, 0, 0, 7, 2 * area.width() + 1});
        for (int pixel = 0; pixel < area.width(); ++pixel)
            bytes({0x80, colour});
        bytes({0x81, 0});
    }
    return file + ";";
}

constexpr std::string_view asepriteJson = R"({"frames": {
  "b 0": {"frame": {"x": 0, "y": 0, "w": 4, "h": 3}, "spriteSourceSize": {"x": 1, "y": 2, "w": 4, "h": 3},
          "sourceSize": {"w": 6, "h": 5}, "duration": 80},
  "a 1": {"frame": {"x": 4, "y": 0, "w": 6, "h": 5}, "duration": 120},
  "c 2": {"frame": {"x": 0, "y": 0, "w": 0, "h": 0}, "sourceSize": {"w": 6, "h": 5}, "duration": 40}},
 "meta": {"image": "C:\\art\\sheet.png", "size": {"w": 10, "h": 8},
  "frameTags": [{"name": "run", "from": 0, "to": 2, "direction": "pingpong", "repeat": "2"},
                {"name": "back", "from": 1, "to": 2, "direction": "reverse"}],
  "slices": [{"name": "hit", "keys": [{"frame": 0, "bounds": {"x": 0, "y": 0, "w": 1, "h": 1}}]},
             {"name": "feet", "keys": [{"frame": 0, "bounds": {"x": 1, "y": 3, "w": 2, "h": 2}, "pivot": {"x": 1, "y": 2}},
                                       {"frame": 2, "bounds": {"x": 0, "y": 0, "w": 2, "h": 2}, "pivot": {"x": 1, "y": 1}}]}]}})";

} // namespace

class SpriteFilesTest : public QObject {
    Q_OBJECT

    std::optional<ScratchFolder> folder_;
    const Image sheet_ = noiseImage({10, 8}, 1);

    fs::path write(const std::string& name, std::string_view contents) { return folder_->write(name, contents); }
    fs::path at(const std::string& name) { return *folder_ / name; }
    std::string errorFor(const std::string& name, std::string_view contents,
                         const std::optional<SheetGrid>& grid = {}) {
        return errorOf([&] { importOf({write(name, contents)}, grid); });
    }
    void exportTo(const SpriteProject& project, const std::string& name) {
        InputLog log;
        const Loaded<ImportedSprites> loaded = loadSources<SpritePipeline>(project, log, {});
        writeFiles(SpritePipeline::files(project, *loaded.source, buildExport(project, loaded.source->set), at(name)),
                   pathsOf(loaded.inputs));
    }

private slots:
    void init() {
        folder_.emplace();
        write("sheet.png", png(sheet_));
    }

    void cutsASheetAndSaysWhatIsLeftOver() {
        Import import{{{at("sheet.png"), SheetGrid{{3, 2}, 1, 1, 3}}}, sheet_.row(1)[1]};
        import.splitsRows = true;
        const ImportedSprites imported = importSprites(import);
        QCOMPARE(animationsOf(imported.set), "sheet-0:0,1 sheet-1:2");
        QVERIFY(imported.set.frames[2].image == sheet_.cropped({1, 4, 4, 6}));
        QCOMPARE(imported.set.frames[0].image.row(0)[0], 0U);
        QCOMPARE(imported.warnings.size(), 3U);
        const std::string warnings = listed(imported.warnings);
        VERIFY_CONTAINS(warnings, "a strip of 2x8 is left over at the right, with 16 visible pixels");
        VERIFY_CONTAINS(warnings, "a strip of 10x2 is left over at the bottom");
        VERIFY_CONTAINS(warnings, "the count leaves out 1 cell that is not blank");
        QVERIFY(importOf({at("sheet.png")}, SheetGrid{{5, 4}}).warnings.empty());
    }

    void ordersFramesNaturallyAndGroupsThem() {
        int width = 0;
        for (const char* name : {"hero/idle_1", "hero/idle_02", "hero/idle_10", "hero/jump (1)", "hero/jump (2)",
                                 "hero/left/9", "hero/left/10", "hero/moods/cry", "hero/moods/smile", "hero/.cache/0"})
            write(std::string(name) + ".png", png(Image({++width, 2})));
        write("hero/notes.json", "{}");
        const SpriteSet set = importOf({at("hero")}).set;
        QCOMPARE(animationsOf(set), "idle:0,1,2 jump:3,4 left:5,6 moods:7,8");
        for (std::size_t index = 0; index < set.frames.size(); ++index)
            QCOMPARE(set.frames[index].image.width(), static_cast<int>(index) + 1);
        const SpriteSet listedByShell = importOf({at("hero/left/10.png"), at("hero/left/9.png")}).set;
        QCOMPARE(listedByShell.frames[0].name, "9.png");
        QCOMPARE(animationsOf(listedByShell), "left:0,1");
    }

    void readsPaletteGreyAndDeepImages() {
        const auto pixelOf = [&](const QImage& image, const char* format = "png") {
            return importOf({write("image.png", saved(image, format))}).set.frames[0].image.row(0)[0];
        };
        QImage palette(1, 1, QImage::Format_Indexed8);
        palette.setColorTable({qRgba(10, 20, 30, 40)});
        palette.fill(0);
        QCOMPARE(pixelOf(palette), makePixel(10, 20, 30, 40));
        QImage grey(1, 1, QImage::Format_Grayscale8);
        *grey.bits() = 77;
        QCOMPARE(pixelOf(grey), makePixel(77, 77, 77, 255));
        QCOMPARE(pixelOf(grey.convertToFormat(QImage::Format_RGB32), "bmp"), makePixel(77, 77, 77, 255));
        QVERIFY(differenceOf(pixelOf(grey, "jpeg"), makePixel(77, 77, 77, 255)) <= 1);
        QImage deepGrey(1, 1, QImage::Format_Grayscale16);
        *reinterpret_cast<std::uint16_t*>(deepGrey.bits()) = 0x12FF;
        QCOMPARE(pixelOf(deepGrey), makePixel(0x12, 0x12, 0x12, 255));
        QImage deep(1, 1, QImage::Format_RGBA64);
        deep.fill(QColor::fromRgba64(0x12FF, 0x3400, 0xFF00, 0x8080));
        QCOMPARE(pixelOf(deep), makePixel(0x12, 0x34, 0xFF, 0x80));
        VERIFY_CONTAINS(listed(importOf({at("image.png")}).warnings), "image.png: its 16 bits a channel are cut");
    }

    void composesGifFramesWithTheirDelays() {
        const ImportedSprites imported = importOf({write("spin.gif", gif({{{0, 0, 3, 1}, 0, 5, 1},
                                                                          {{1, 0, 2, 1}, 1, 0, 3},
                                                                          {{2, 0, 3, 1}, 2, 7, 2},
                                                                          {{3, 0, 4, 1}, 1, 2, 1}}))});
        std::string shown;
        for (const Frame& frame : imported.set.frames) {
            for (const Pixel pixel : frame.image.pixels())
                shown += pixel == 0 ? '.' : channelOf(pixel, 0) > 0 ? 'r' : channelOf(pixel, 1) > 0 ? 'g' : 'b';
            shown += std::to_string(frame.durationMicroseconds / 1000) + " ";
        }
        QCOMPARE(shown, "rrr.50 rgr.100 rrb.70 rr.g20 ");
        QCOMPARE(imported.set.animations.at(0).repeatCount, 3);
        VERIFY_CONTAINS(listed(imported.warnings), "delays under 20 ms are taken as 100 ms");
    }

    void readsAseprite() {
        // The image that the JSON names is no frame of its own.
        const SpriteSet set = importOf({at("sheet.png"), write("hero.json", asepriteJson)}).set;
        QCOMPARE(animationsOf(set), "run:0,1,2,1 back:2,1");
        QCOMPARE(set.frames.size(), 3U);
        Image first({6, 5});
        first.paste(sheet_.cropped({0, 0, 4, 3}), 1, 2);
        QVERIFY(set.frames[0].image == first && set.frames[2].image == Image({6, 5}));
        QCOMPARE(set.frames[1].durationMicroseconds, 120'000U);
        QCOMPARE(set.animations[0].repeatCount, 2);
        QVERIFY((set.frames[1].pivot == Point{2, 5} && set.frames[2].pivot == Point{1, 1}));

        const ImportedSprites both = importOf({at("hero.json"), write("foe.json", asepriteJson)});
        QCOMPARE(animationsOf(both.set), "run:0,1,2,1 back:2,1 foe/run:3,4,5,4 foe/back:5,4");
        QCOMPARE(both.warnings.size(), 2U);
    }

    void readsTexturePackerMultipacks() {
        write("other.png", png(noiseImage({4, 4}, 2)));
        const std::string turned = R"({"filename": "walk10.png", "frame": {"x": 1, "y": 2, "w": 3, "h": 2},
                                       "rotated": true, "pivot": {"x": 0.5, "y": 1}})";
        const std::string plain = R"({"filename": "walk9.png", "frame": {"x": 0, "y": 0, "w": 4, "h": 4}})";
        write("phaser.json", R"({"textures": [{"image": "sheet.png", "frames": [)" + turned +
                                 R"(]}, {"image": "other.png", "frames": [)" + plain + "]}]}");
        const SpriteSet set = importOf({at("phaser.json")}).set;
        QCOMPARE(animationsOf(set), "walk:1,0");
        QCOMPARE(set.frames[0].image.size(), (Size{3, 2}));
        // A clockwise turn takes the top left corner to the top right.
        QCOMPARE(set.frames[0].image.row(0)[0], sheet_.row(2)[2]);
        QCOMPARE(set.frames[0].image.row(1)[2], sheet_.row(4)[1]);
        QVERIFY((set.frames[0].pivot == Point{1.5F, 2}));

        write("0.json",
              R"({"frames": [)" + turned + R"(], "animations": {"go": ["walk10.png", "walk9.png", "walk10.png"]},
                            "meta": {"image": "sheet.png", "related_multi_packs": ["1.json"]}})");
        write("1.json",
              R"({"frames": [)" + plain + R"(], "meta": {"image": "other.png", "related_multi_packs": ["0.json"]}})");
        const SpriteSet linked = importOf({at("0.json"), at("1.json")}).set;
        QCOMPARE(animationsOf(linked), "go:0,1,0");
        QCOMPARE(linked.frames.size(), 2U);
    }

    void refusesBadAtlasesByName() {
        const auto errorWith = [&](std::string_view from, std::string_view to) {
            return errorFor("hero.json", replaced(asepriteJson, from, to));
        };
        VERIFY_CONTAINS(errorWith("sheet.png", "gone.png"), "gone.png: no such file");
        VERIFY_CONTAINS(errorWith(R"("x": 4)", R"("x": 5)"),
                        "hero.json: frame 'a 1': its rectangle of 6x5 at 5,0 lies outside the sheet, which is 10x8");
        VERIFY_CONTAINS(errorWith(R"("x": 1, "y": 2, "w": 4)", R"("x": 3, "y": 2, "w": 4)"),
                        "do not fit into its source size");
        VERIFY_CONTAINS(errorWith(R"("to": 2)", R"("to": 3)"),
                        "'meta.frameTags[0].to' must be a whole number from 0 to 2");
        VERIFY_CONTAINS(errorWith("80", "0"), "duration' must be above zero");
        std::string huge = R"({"frames": [0]})";
        for (int copy = 0; copy < 3; ++copy)
            huge =
                replaced(huge, "0]",
                         R"({"frame": {"x": 0, "y": 0, "w": 1, "h": 1}, "sourceSize": {"w": 16384, "h": 16384}}, 0])");
        VERIFY_CONTAINS(errorFor("sheet.json", huge), "the frames together are past the limit");
    }

    void refusesBadImagesAndGrids() {
        QImage picture(40, 40, QImage::Format_RGB32);
        picture.fill(Qt::red);
        for (const std::string& whole : {png(sheet_), saved(picture, "jpeg"), saved(picture, "bmp")}) {
            for (std::size_t size = 4; size < whole.size(); size += 1 + whole.size() / 50)
                VERIFY_CONTAINS(errorFor("cut.png", whole.substr(0, size)), "cut.png: the image is cut short");
        }
        const std::string animation = gif({{{0, 0, 4, 1}, 0, 5, 1}, {{0, 0, 4, 1}, 1, 5, 1}});
        VERIFY_CONTAINS(errorFor("cut.gif", animation.substr(0, animation.size() - 5)), "cut short");
        VERIFY_CONTAINS(errorFor("text.png", "hello"), "it is not a PNG");
        std::string changed = png(sheet_);
        changed[changed.size() / 2] ^= 1;
        VERIFY_CONTAINS(errorFor("bad.png", changed), "bad.png: the image is damaged");

        std::string claim = png(sheet_);
        qToBigEndian<std::uint32_t>(100'000, &claim[16]);
        qToBigEndian(static_cast<std::uint32_t>(crc32(0, asBytes(claim).data() + 12, 17)), &claim[29]);
        VERIFY_CONTAINS(errorFor("huge.png", claim), "100000x8 pixels is past the limit of 16384 on a side");
        VERIFY_CONTAINS(errorFor("sheet.png", png(sheet_), SheetGrid{{11, 2}}),
                        "a frame of 11x2 lies outside the sheet");
        VERIFY_CONTAINS(errorFor("sheet.png", png(sheet_), SheetGrid{{5, 4}, 0, 0, 5}), "holds only 4");
    }

    void theJsonRedrawsEveryFrame() {
        const SpriteSet set = shuffledParts(2);
        const SpriteExport built = buildExport({{{{"set"}}}, {.maxPageSide = 64}}, set);
        const QJsonValue root = QJsonDocument::fromJson(built.json.c_str()).object();
        QCOMPARE(root["pages"][0].toString(), "atlas-0.png");
        QCOMPARE(root["animations"][0]["frames"].toArray().size(), 9);
        for (int index = 0; index < 9; ++index) {
            const QJsonValue frame = root["frames"][index];
            Image drawn({frame["w"].toInt(), frame["h"].toInt()});
            for (const auto& element : frame["quads"].toArray()) {
                const QJsonValue quad = element;
                const QJsonValue chunk = root["chunks"][quad["chunk"].toInt()];
                const Image page = ImageFile(built.pageFiles.at(std::size_t(chunk["page"].toInt()))).decode().front();
                drawn.paste(page.cropped(sprites::Rect::at(chunk["x"].toInt(), chunk["y"].toInt(),
                                                           {chunk["w"].toInt(), chunk["h"].toInt()}),
                                         allFlips[quad["flip_x"].toBool() + 2 * quad["flip_y"].toBool()]),
                            quad["x"].toInt(), quad["y"].toInt());
            }
            QVERIFY(drawn == set.frames[std::size_t(index)].image);
            QCOMPARE(frame["duration_ms"].toInt(), 100);
        }
    }

    void anExportReplacesOnlyItsOwnFiles() {
        write("art/0.png", png(noiseImage({100, 100}, 3)));
        write("art/atlas-9.png", png(sheet_));
        const SpriteProject manyPages{{{{at("art/0.png")}}}, {.maxPageSide = 64}};
        exportTo(manyPages, "art");
        QVERIFY(fs::exists(at("art/atlas-3.png")));
        // The folder is its own source now, without the pages in it.
        exportTo({{{{at("art")}}}}, "art");
        QVERIFY(!fs::exists(at("art/atlas-1.png")) && fs::exists(at("art/atlas-9.png")));
        QCOMPARE(Atlas(LoadedPack(readFile(at("art/sprites.ppk"))), {}).sprites.frameCount(), 1U);

        const std::string page = folder_->read("art/atlas-0.png");
        VERIFY_CONTAINS(errorOf([&] { exportTo({{{{at("art/atlas-0.png")}}}}, "art"); }), "is an input");
        fs::create_directory(at("art/atlas-2.png"));
        VERIFY_CONTAINS(errorOf([&] { exportTo(manyPages, "art"); }), "atlas-2.png: cannot be written");
        QVERIFY(folder_->read("art/atlas-0.png") == page && !fs::exists(at("art/atlas-1.png")));
        VERIFY_CONTAINS(errorOf([&] { importOf({at("art/sprites.json")}); }), "an atlas that Posepress has written");
    }

    void aReleasedSettingsFileGivesTheSameProject() {
        const std::string text(asText(readFile(FIXTURES_DIR "/v1-sprites.posepress.json")));
        const fs::path file = write("hero.posepress.json", text);
        const SpriteProject expected{{{{at("art/hero.png"), SheetGrid{{32, 48}, 1, 2, 7}}, {at("effects")}},
                                      makePixel(255, 0, 128, 255),
                                      24,
                                      Point{0.3F, 1},
                                      true,
                                      {{"idle", 2, 5, Direction::PingPong}}},
                                     {Method::Grid, {16, 4}, 70, 3, 2, 1, 1024, PageRounding::PowerOfTwo, Alpha::Bled}};
        QVERIFY(readSpriteSettings(file) == expected);
        QVERIFY(readSpriteSettings(write("again.json", spriteSettingsText(expected, file))) == expected);

        const auto errorWith = [&](std::string_view from, std::string_view to) {
            return errorOf([&] { std::ignore = readSpriteSettings(write("bad.json", replaced(text, from, to))); });
        };
        VERIFY_CONTAINS(errorWith("gutter", "guter"), "bad.json: unknown key 'guter'");
        VERIFY_CONTAINS(errorWith("70", "170"), "'detail' must be a whole number from 0 to 100");
        VERIFY_CONTAINS(errorWith("bleed", "blend"), "straight, bleed or premultiplied");
        VERIFY_CONTAINS(errorWith(R"(sprites": 1)", R"(sprites": 2)"), "saved by a newer Posepress");
    }

    void realSpritesComeBackExactly() {
        SKIP_WITHOUT_CORPUS();
        for (const auto& entry : fs::directory_iterator(corpusFolder() / "sprites")) {
            if (!entry.is_directory())
                continue;
            const SpriteProject project{{{{entry.path()}}}};
            const SpriteExport built = buildExport(project, importSprites(project.import).set);
            QVERIFY2(built.largestError() == 0 && built.figures.textureBytes <= built.trimmedBytes,
                     entry.path().c_str());
        }
    }
};

QTEST_GUILESS_MAIN(SpriteFilesTest)
#include "sprite_files_test.moc"
