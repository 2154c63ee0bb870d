#include "codec/io/asset_kind.h"
#include "codec/io/sprites/image_file.h"
#include "codec/io/sprites/sprite_import.h"
#include "tests/codec/io/file_testing.h"
#include "tests/codec/io/sprites/aseprite_exporter.h"
#include "tests/codec/io/sprites/atlas_texts.h"
#include "tests/codec/io/sprites/sprite_testing.h"

using namespace posepress;
using namespace posepress::sprites;
using namespace posepress::testing;
namespace fs = std::filesystem;

namespace {

/// What one tag of one layer has to play.
struct Expected {
    std::string name;
    aseprite::Tag tag;
    std::vector<Image> pictures;
    /// Some of its frames were asked for and are not empty.
    bool isInSheet = false;
};

std::vector<Expected> expectedOf(std::span<const DrawnSprite> drawn, const ExportOptions& options) {
    std::vector<Expected> all;
    for (const DrawnSprite& sprite : drawn) {
        for (const aseprite::Tag& tag : sprite.tags) {
            for (std::size_t layer = 0; layer < (options.splitsLayers ? sprite.layers.size() : 1); ++layer) {
                Expected& expected = all.emplace_back(Expected{options.listedName(sprite, tag), tag, {}});
                for (int position = tag.from; position <= tag.to; ++position) {
                    if (!options.range || (position >= options.range->first && position <= options.range->second))
                        expected.pictures.push_back(
                            sprite.picture(position, options.splitsLayers ? std::optional(layer) : std::nullopt));
                }
                expected.isInSheet = options.onlyTag.value_or(tag.name) == tag.name && !expected.pictures.empty() &&
                                     !(options.ignoresEmpty && std::ranges::all_of(expected.pictures, isBlank));
            }
        }
    }
    return all;
}

std::vector<Image> picturesOf(const SpriteSet& set, const Animation& animation) {
    std::vector<Image> pictures;
    for (const std::uint32_t frame : animation.frames)
        pictures.push_back(set.frames.at(frame).image);
    return pictures;
}

std::vector<Image> withoutBlanks(std::vector<Image> pictures) {
    std::erase_if(pictures, isBlank);
    return pictures;
}

/// Layers and sprites go in front of a tag's name, and a number after it where those are not known.
bool isNamed(const Animation& animation, const std::string& tag) {
    const std::string last = animation.name.substr(animation.name.rfind('/') + 1);
    return last == tag || (last.starts_with(tag + "-") && parseNumber(last.substr(tag.size() + 1)));
}

enum class Demand : std::uint8_t { Exact, RightOrSaid };

/// Empty if there is none.
std::string faultOf(const ImportedSprites& imported, std::span<const Expected> all, Demand demand) {
    const SpriteSet& set = imported.set;
    const std::string said = listed(imported.warnings);
    if (demand == Demand::RightOrSaid && said.find("to be sure") != std::string::npos)
        return {};
    for (const Animation& animation : set.animations) {
        const auto hasName = [&](const Expected& expected) { return isNamed(animation, expected.name); };
        const auto isPlayed = [&](const Expected& expected) {
            return hasName(expected) && withoutBlanks(expected.pictures) == withoutBlanks(picturesOf(set, animation));
        };
        if (std::ranges::any_of(all, hasName) && std::ranges::none_of(all, isPlayed))
            return animation.name + " plays wrong frames";
    }
    for (const Expected& expected : all) {
        const auto playsIt = [&](const Animation& animation) {
            if (demand == Demand::RightOrSaid)
                return isNamed(animation, expected.name);
            return isNamed(animation, expected.name) && picturesOf(set, animation) == expected.pictures &&
                   animation.direction == expected.tag.direction && animation.repeatCount == expected.tag.repeatCount;
        };
        const bool isExcused = demand == Demand::RightOrSaid && said.find("no animation") != std::string::npos;
        if (expected.isInSheet && !isExcused && std::ranges::none_of(set.animations, playsIt))
            return expected.name + " is missing";
    }
    return {};
}

struct NameFormat {
    const char* text;
    bool hasTitle;
    bool hasTag;
};

constexpr NameFormat nameFormats[] = {{"", true, false},
                                      {"{title}--{layer}--{tag}--{frame}", true, true},
                                      {"{title}/{tag}/{tagframe}/{layer}", true, true},
                                      {"{layer}_{title}_{tag}{frame001}.png", true, true},
                                      {"{title}_{layer}_{frame}_{duration}", true, false},
                                      {"{title} {layer} #{tag}", true, true},
                                      {"{layer} {tag}:{frame}", false, true},
                                      {"{layer} {frame}", false, false}};

/// Exact results are due wherever the names say all that the tags leave open.
Demand demandOn(const NameFormat& format, const ExportOptions& options, std::size_t spriteCount) {
    const bool isSplit = options.splitsTags || options.onlyTag;
    const bool marksTags = options.nameFormat.empty() && isSplit;
    const bool namesTags = format.hasTag || marksTags;
    const bool tellsSprites = spriteCount == 1 ? format.hasTitle || namesTags || !options.splitsLayers
                                               : format.hasTitle && namesTags && !options.onlyTag;
    return tellsSprites && (namesTags || !isSplit) && (marksTags || !options.ignoresEmpty) ? Demand::Exact
                                                                                           : Demand::RightOrSaid;
}

} // namespace

class AtlasJsonTest : public QObject {
    Q_OBJECT

    ScratchFolder folder_;
    const Image sheet_ = noiseImage({24, 8}, 1);

    ImportedSprites importJson(std::string_view json, const std::string& name = "atlas.json") {
        return importOf({folder_.write(name, json)});
    }

    std::string faultOfExport(std::span<const DrawnSprite> drawn, const ExportOptions& options, Demand demand) {
        const SheetExporter exporter(drawn, options);
        if (exporter.frameCount() == 0)
            return {};
        folder_.write("sheet.png", png(exporter.sheet()));
        const ImportedSprites imported = importJson(exporter.json());
        std::string fault = faultOf(imported, expectedOf(drawn, options), demand);
        for (std::size_t frame = 0; frame < exporter.frameCount(); ++frame) {
            if (imported.set.frames.at(frame).image != exporter.pictures()[frame])
                fault = "frame " + std::to_string(frame) + " has wrong pixels";
        }
        if (fault.empty())
            return {};
        for (const Frame& frame : imported.set.frames)
            fault += " |" + frame.name;
        for (const DrawnSprite& sprite : drawn) {
            for (const aseprite::Tag& tag : sprite.tags)
                fault += " [" + tag.name + " " + std::to_string(tag.from) + " " + std::to_string(tag.to) + "]";
        }
        return fault + " gave " + animationsOf(imported.set);
    }

private slots:
    void init() { folder_.write("sheet.png", png(sheet_)); }

    void readsEveryWayThatAsepriteSaves() {
        constexpr int rounds = 2;
        std::minstd_rand random(1);
        const auto coin = [&] { return random() / 16 % 2 == 0; };
        for (int combination = 0; combination < 32 * rounds; ++combination) {
            const auto has = [&](int bit) { return (combination >> bit & 1) != 0; };
            for (const NameFormat& format : nameFormats) {
                std::vector drawn{drawSprite("cat", {"hit2", "hit", "walk left", "idle"}, random)};
                if (has(0))
                    drawn.push_back(drawSprite("dog 2", {"bark", coin() ? "idle" : "sit"}, random));
                ExportOptions options{format.text, coin() && format.hasTitle, has(1), has(2), has(3)};
                if (has(4))
                    options.onlyTag = drawn[0].tags[random() / 16 % 4].name;
                options.isHash = coin();
                options.trims = coin();
                options.mergesDuplicates = coin();
                options.extrudes = coin();
                options.innerPadding = coin() ? 2 : 0;

                QCOMPARE(faultOfExport(drawn, options, demandOn(format, options, drawn.size())), "");
            }
        }
    }

    void readsARangeOfFramesOrSaysWhyNot() {
        std::minstd_rand random(2);
        const std::vector drawn{drawSprite("cat", {"hit2", "hit", "walk left", "idle"}, random)};
        const int last = drawn[0].tags.back().to;
        for (const char* format : {"", "{tag} {frame}", "{title}_{tag}_{tagframe}"}) {
            for (int from = 0; from <= last; ++from) {
                for (int to = from; to < last; ++to) {
                    ExportOptions options{format};
                    options.range = {from, to};
                    QCOMPARE(faultOfExport(drawn, options, Demand::RightOrSaid), "");
                }
            }
        }
    }

    void findsTheFramesOfTags_data() {
        QTest::addColumn<QString>("names");
        QTest::addColumn<QString>("tags");
        QTest::addColumn<QString>("animations");
        QTest::addColumn<QString>("warning");
        const auto row = [](const char* name, const char* names, const char* tags, const char* animations,
                            const char* warning = "") {
            QTest::newRow(name) << names << tags << animations << warning;
        };
        const char* catAndDog = "cat 0.ase|cat 1.ase|dog 0.ase|dog 1.ase";
        row("two sprites", catAndDog, "purr 0 1|bark 0 1", "purr:0,1 bark:2,3");
        row("one tag name", catAndDog, "run 0 1|run 0 1", "cat/run:0,1 dog/run:2,3", "as in 'cat/run'");
        row("a sprite without tags", catAndDog, "dog_run 0 1", "dog_run:2,3 cat:0,1");
        row("either sprite", catAndDog, "run 0 1", "cat:0,1 dog:2,3", "tag 'run': the sheet holds several sprites");
        row("no tags", catAndDog, "", "cat:0,1 dog:2,3");
        row("tags of the whole sheet", catAndDog, "a 0 0|b 1 1|c 2 3", "a:0 b:1 c:2,3");
        row("likeliest sprite", "cat 0.ase|cat 1.ase|cat 2.ase|dog 0.ase|dog 1.ase", "a 0 2|b 0 1", "a:0,1,2 b:3,4",
            "matched by order and length");
        row("named after tags", "bee 0|bee 1|bee-dead 2|tree 0", "bee 0 1|bee-dead 2 2|tree 0 0",
            "bee:0,1 bee-dead:2 tree:3");
        row("a sprite named like a tag", "idle 0.ase|idle 1.ase|idle 2.ase", "idle 0 0|blink 1 2", "idle:0 blink:1,2");
        row("split tags", "a #idle 0.ase|a #idle 1.ase|a #hit 2.ase", "idle 1 2|hit 2 5 5", "idle:0,1 hit 2:2");
        row("split tags, unlisted", "a #idle 0.ase|a #idle 1.ase|a #hit.ase", "", "idle:0,1 hit:2");
        row("split tags, unnamed", "0|1|0|1|2", "idle 1 2|hit 4 6", "idle:0,1 hit:2,3,4");
        row("a tag of tags", "up_0|up_1|down_0", "jump 0 2|up 0 1|down 2 2", "jump:0,1,2 up:0,1 down:2");
        row("split layers", "a (body) 0.ase|a (body) 1.ase|a (hat) 1.ase", "run 0 1", "body/run:0,1 hat/run:3,2",
            "such as 'body/run'");
        row("one tag", "a #jump 0.ase|a #jump 1.ase", "idle 0 1|jump 2 3", "jump:0,1", "'idle', whose frames are not");
        row("one tag by its numbers", "a 4.ase|a 5.ase", "idle 0 3|jump 4 5", "jump:0,1", "'idle', whose frames");
        row("one tag by its length", "0|1", "idle 0 3|jump 4 5", "jump:0,1", "taken for frames 4 to 5");
        row("either tag", "0|1", "idle 0 1|jump 2 3", "atlas:0,1", "only a part of the timeline");
        row("a range", "a 0.ase|a 1.ase|a 2.ase", "idle 0 3|jump 4 5", "atlas:0,1,2", "export it with Split Tags");
        row("empty frames", "a 0.ase|a 2.ase|a 3.ase", "blink 0 2|hit 3 3", "blink:0,3,1 hit:2", "play blank");
        row("from one", "a_001|a_002|a_003", "idle 0 0|run 1 2", "idle:0 run:1,2");
        row("one name", "a|a|a", "idle 0 0|run 1 2", "idle:0 run:1,2");
        row("one name, frames missing", "a|a", "idle 0 0|run 1 2", "atlas:0,1", "only a part of the timeline");
    }

    void findsTheFramesOfTags() {
        QFETCH(QString, names);
        QFETCH(QString, tags);
        QFETCH(QString, animations);
        QFETCH(QString, warning);
        folder_.write("sheet.png", png(sheet_));
        const ImportedSprites imported = importJson(jsonOf(names, tags));
        QCOMPARE(QString::fromStdString(animationsOf(imported.set)), animations);
        if (warning.isEmpty())
            QCOMPARE(QString::fromStdString(listed(imported.warnings)), "");
        VERIFY_CONTAINS(listed(imported.warnings), warning.toStdString());
    }

    void knowsATagByTheNameOfItsFile() {
        QCOMPARE(animationsOf(importJson(jsonOf("0|1", "idle 0 1|jump 2 3"), "hero_jump.json").set), "jump:0,1");
    }

    void followsOlderVersionsAndOtherPrograms() {
        const std::string json = jsonOf("a 0.ase|a 2.ase|a 3.ase", "blink 0 1|gone 2 1|hit 2 2");
        for (const char* version : {"1.2.34-x64", "1.3-beta14"}) {
            const ImportedSprites imported = importJson(replaced(json, "1.3.7", version));
            QCOMPARE(animationsOf(imported.set), "blink:0,1 hit:2");
            VERIFY_CONTAINS(listed(imported.warnings), "'gone', whose frames are not in the sheet");
        }
        VERIFY_CONTAINS(errorOf([&] { importJson(json); }), "'meta.frameTags[1].to' must be a whole number from 2");
        QCOMPARE(animationsOf(importJson(jsonOf("a 0|a 5|b 0", "x 0 1|y 2 2", R"("app": "Other")")).set), "x:0,1 y:2");
    }

    void anEmptyFrameLastsAsLongAsInOtherLayers() {
        const SpriteSet set = importJson(jsonOf("a (body) 0.ase|a (body) 1.ase|a (hat) 1.ase", "run 0 1")).set;
        QVERIFY(isBlank(set.frames.at(3).image));
        QCOMPARE(set.frames[3].durationMicroseconds, 10'000U);
    }

    void pivotsFollowTheirSpritesTimeline() {
        const auto importWith = [&](const char* names, const char* tags, const std::string& slices) {
            return importJson(jsonOf(names, tags, std::string(asepriteMeta) + ", \"slices\": [" + slices + "]"));
        };
        const SpriteSet one = importWith("a #hit 0.ase|a #hit 1.ase", "idle 0 1|hit 2 3", sliceJson("feet", 5)).set;
        QVERIFY((one.frames[0].pivot == Point{5, 1} && one.frames[1].pivot == Point{5, 2}));
        const char* two = "cat 0.ase|cat 1.ase|dog 0.ase|dog 1.ase";
        const SpriteSet each = importWith(two, "", sliceJson("feet", 5) + "," + sliceJson("feet", 7)).set;
        QVERIFY((each.frames[1].pivot == Point{5, 1} && each.frames[3].pivot == Point{7, 1}));
        const SpriteSet named = importWith(two, "", sliceJson("dog_feet", 7)).set;
        QVERIFY((named.frames[1].pivot == Point{0.5F, 0.5F} && named.frames[3].pivot == Point{7, 1}));
        VERIFY_CONTAINS(listed(importWith(two, "", sliceJson("feet", 7)).warnings), "slice 'feet' is not used");
    }

    void readsGridCellsAndFramesTrimmedByGrid() {
        const ImportedSprites cells = importJson(jsonOfCells({0, 4}, 4));
        QVERIFY(cells.set.frames.at(1).image == sheet_.cropped({4, 0, 8, 4}));
        VERIFY_CONTAINS(listed(cells.warnings), "tag 't': its frames are cut into the cells of a grid");

        Image page({8, 4});
        page.paste(sheet_.cropped({0, 0, 2, 4}), 4, 0);
        folder_.write("sheet.png", png(page));
        QVERIFY(importJson(jsonOfCells({4}, 6)).set.frames[0].image == page.cropped({0, 0, 6, 4}));
    }

    void onlyFramesMayShareAName() {
        const std::string json = jsonOf("a|a", "");
        const std::vector<fs::path> files{folder_.write("twice/atlas.json", json)};
        folder_.write("twice/sheet.png", png(sheet_));
        QVERIFY(kindOfInputs(files).kind == AssetKind::Sprites);
        const SpriteSet set = importOf({folder_ / "twice"}).set;
        QCOMPARE(set.frames.size(), 2U);
        QCOMPARE(set.frames[1].name, "a");
        QCOMPARE(importJson(jsonOf("a", "", R"("version": "1.0", "version": "1.0")")).set.frames.size(), 1U);
        VERIFY_CONTAINS(errorOf([&] { importJson(replaced(json, R"("app")", R"("image")")); }),
                        "'image' appears twice");
    }

    void restoresTexturePackersCropModes() {
        const std::string keptInPlace = R"({"frames": {
          "hit_1": {"frame": {"x": 0, "y": 0, "w": 4, "h": 2}, "spriteSourceSize": {"x": 3, "y": 5, "w": 4, "h": 2},
                    "sourceSize": {"w": 4, "h": 2}, "pivot": {"x": 0.5, "y": 0}},
          "hit_2": {"frame": {"x": 4, "y": 0, "w": 2, "h": 4}, "spriteSourceSize": {"x": 6, "y": 1, "w": 2, "h": 4},
                    "sourceSize": {"w": 2, "h": 4}, "pivot": {"x": -0.5, "y": 1}, "rotated": true},
          "sky": {"frame": {"x": 0, "y": 0, "w": 24, "h": 8}}}, "meta": {"image": "sheet.png"}})";
        const ImportedSprites kept = importJson(keptInPlace);
        Image first({8, 7});
        first.paste(sheet_.cropped({0, 0, 4, 2}), 3, 5);
        QVERIFY(kept.set.frames[0].image == first && kept.set.frames[2].image == sheet_);
        QCOMPARE(kept.set.frames[1].image.size(), first.size());
        QCOMPARE(kept.set.frames[1].image.row(1)[6], sheet_.row(0)[7]);
        QVERIFY((kept.set.frames[0].pivot == Point{5, 5} && kept.set.frames[1].pivot == Point{5, 5}));
        QVERIFY(kept.warnings.empty());
        const std::string withoutPivots = replaced(keptInPlace, "pivot", "other");
        VERIFY_CONTAINS(listed(importJson(withoutPivots).warnings), "neither their first size nor a pivot");

        const ImportedSprites flush = importJson(replaced(withoutPivots, "spriteSourceSize", "unused"));
        QVERIFY(flush.set.frames[0].image == sheet_.cropped({0, 0, 4, 2}));
        VERIFY_CONTAINS(listed(flush.warnings), "'hit_1' and the frames numbered with it differ in size");
    }

    void usesTheSheetThatWasRenamedWithItsJson() {
        const std::string json = jsonOf("a 0|a 1", "", R"("size": {"w": 24, "h": 8})");
        folder_.write("renamed/hero.png", png(sheet_));
        folder_.write("renamed/hero.json", json);
        const ImportedSprites imported = importOf({folder_ / "renamed"});
        QCOMPARE(imported.set.frames.size(), 2U);
        QCOMPARE(imported.set.frames[1].image.row(0)[0], sheet_.row(0)[1]);
        VERIFY_CONTAINS(listed(imported.warnings), "its sheet 'sheet.png' is not there, so 'hero.png' is used");
        VERIFY_CONTAINS(errorOf([&] { importJson(replaced(json, "24", "25"), "renamed/hero.json"); }),
                        "sheet.png: no such file; hero.png cannot stand in for it, since it is 24x8 and not 25x8");
    }
};

QTEST_GUILESS_MAIN(AtlasJsonTest)
#include "atlas_json_test.moc"
