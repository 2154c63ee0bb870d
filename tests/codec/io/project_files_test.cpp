#include "codec/io/clips/step_json.h"
#include "codec/io/sources.h"
#include "codec/pipeline/clips/clip_pipeline.h"
#include "tests/codec/io/arm_bvh.h"
#include "tests/codec/io/arm_collada.h"
#include "tests/codec/io/fbx_file.h"
#include "tests/codec/io/figure_bvh.h"
#include "tests/codec/io/file_testing.h"
#include "tests/codec/io/gltf_file.h"
#include "tests/support/needs.h"

#include <nlohmann/json.hpp>

#include <QProcess>

#include <clocale>

using namespace posepress;
using namespace posepress::testing;
namespace fs = std::filesystem;

namespace {

ClipProject projectOf(const fs::path& source) {
    ClipProject project;
    project.sources = {{source}};
    return project;
}

Library loadLibrary(const ClipProject& project) {
    InputLog log;
    return ClipPipeline::load(project, log, {}).library;
}

/// As the front ends do it, but with any bytes for a pack.
void exportPack(const ClipProject& project, std::span<const std::uint8_t> bytes, const fs::path& pack,
                const std::optional<fs::path>& settings) {
    InputLog log;
    std::ignore = errorOf([&] { return ClipPipeline::load(project, log, {}); });
    OutputSet set;
    set.add(pack, bytes);
    if (settings)
        set.add(*settings, asBytes(clipSettingsText(project, *settings)));
    writeFiles(set, pathsOf(log.stamps()));
}

std::ptrdiff_t fileCount(const ScratchFolder& folder) {
    return std::distance(fs::directory_iterator(folder / ""), {});
}

/// Makes a German locale and sets it for this process and those that it starts, as Qt does with a user's own.
class CommaLocale {
public:
    explicit CommaLocale(const ScratchFolder& folder) {
        QProcess::execute("localedef", {"-i", "de_DE", "-f", "ISO-8859-1", QString::fromStdString(folder / "de_DE")});
        qputenv("LOCPATH", (folder / "").c_str());
        qputenv("LC_NUMERIC", "de_DE");
        isSet_ = std::setlocale(LC_NUMERIC, "de_DE") != nullptr;
    }
    CommaLocale(const CommaLocale&) = delete;
    CommaLocale& operator=(const CommaLocale&) = delete;
    ~CommaLocale() {
        std::setlocale(LC_NUMERIC, "C");
        qunsetenv("LC_NUMERIC");
        qunsetenv("LOCPATH");
    }

    [[nodiscard]] bool isSet() const { return isSet_; }

private:
    bool isSet_ = false;
};

} // namespace

class ProjectFilesTest : public QObject {
    Q_OBJECT

private slots:
    void settingsSurviveSavingAndMoving() {
        const ScratchFolder folder;
        const auto projectIn = [&](const std::string& root) {
            return ClipProject{
                {folder / (root + "/art/h\xC3\xA9ros 1.fbx"), folder / (root + "/a.bvh"), folder / (root + "/b.bvh")},
                {SetUnit{1.0 / 3, {2}}, SetUnit{0.01, {1}}, SetRate{30000.0 / 1001},
                 ChooseClips{{{"Walk", folder / (root + "/a.bvh")}, {"a/\"b\""}}}},
                {Codec::SmallestThree, {2, 3, 4, 5}, {32, 24, 8, 9}, StillTracks::KeepEveryKey, 0.1 + 0.2, 7.5}};
        };
        const std::string text = clipSettingsText(projectIn("old"), folder / "old/packs/hero.json");
        VERIFY_CONTAINS(text, R"("path": "../a.bvh")");
        QCOMPARE(readClipSettings(folder.write("new/packs/hero.json", text)), projectIn("new"));
    }

    void overridesSurviveSaving() {
        const ScratchFolder folder;
        ClipProject project = projectOf(folder / "a.bvh");
        project.meshSource = {folder / "skin.fbx", 0.01};
        project.budgetBytes = 5'000'000'000;
        project.settings.quantizedBits.finerBones = 7;
        project.settings.bones = {{"Hand \"R\"", 20, 21, 32, 0.01, 200}, {.bone = "toe", .shellCm = 1}};
        project.clipOverrides = {
            {{"a/b"}, {Codec::Raw, BitBudget{3, 4, 5, 6, 2}, BitBudget{}, StillTracks::StoreOnce, 4, 5, {{"toe"}}}},
            {{"run", folder / "a.bvh"}, {.toleranceMm = 0.3}}};
        QCOMPARE(readClipSettings(folder.write("s.json", clipSettingsText(project, folder / "s.json"))), project);
    }

    void theReleasedKeysAndTheListOfStepsSayTheSame() {
        const ScratchFolder folder;
        const std::string start = R"({"posepress_settings": 1, "sources": [{"path": "a.bvh")";
        const ClipProject byKeys = readClipSettings(
            folder.write("s.json", start + R"(, "unit": "cm", "up": "z"}], "clips": ["a", "b"], "fps": 24})"));
        QVERIFY(byKeys.recipe == (Recipe{SetUnit{0.01}, SetUp{UpAxis::Z}, SetRate{24}, ChooseClips{{{"a"}, {"b"}}}}));
        Json steps;
        for (const Step& step : byKeys.recipe)
            steps.push_back(stepJson(step));
        const auto hasKey = [](const StepKind& kind) { return kind.info.stage != Stage::Editing; };
        QCOMPARE(std::ssize(steps), std::ranges::count_if(stepKinds(), hasKey));
        QCOMPARE(readClipSettings(folder.write("s.json", start + R"(}], "recipe": )" + steps.dump() + "}")), byKeys);
        QVERIFY(clipSettingsText(byKeys, folder / "s.json").find("recipe") == std::string::npos);
    }

    void namesAWrongOverride() {
        const ScratchFolder folder;
        const auto errorFor = [&](const std::string& override) {
            return errorOf([&] {
                return readClipSettings(folder.write(
                    "s.json", R"({"posepress_settings": 1, "clip_overrides": {"run": )" + override + "}}"));
            });
        };
        VERIFY_CONTAINS(errorFor(R"({"bones": {"toe": {"rotation_bits": 1}}})"),
                        "'clip_overrides.run.bones.toe.rotation_bits' must be from 2");
        VERIFY_CONTAINS(errorFor(R"({"bones": {"toe": {"tolerance": 1}}})"), "bones.toe.tolerance'");
        VERIFY_CONTAINS(errorFor(R"({"bones": {"toe": {"shell_cm": 0}}})"), "bone 'toe': the shell distance");
        VERIFY_CONTAINS(errorFor("3"), "clip_overrides.run");
    }

    void warnsOfOverridesThatMatchNothing() {
        const ScratchFolder folder;
        ClipProject project = projectOf(folder.write("arm.bvh", armBvh));
        project.settings.bones = {{"Elbow", 9}, {"Wrist", 9}};
        project.clipOverrides = {{{"arm"}, {}}, {{"leg"}, {}}};
        const std::vector<std::string> warnings = overrideWarnings(project, loadLibrary(project));
        QCOMPARE(warnings, (std::vector<std::string>{
                               "the settings for 1 clip have no effect, since the sources have no 'leg'",
                               "the settings for 1 bone have no effect, since the sources have no 'Wrist'"}));
    }

    void expandsFoldersInOrder() {
        const ScratchFolder folder;
        for (const char* file :
             {"in/b.BVH", "in/a.glb", "in/sub/c.fbx", "in/._a.glb", "in/.git/d.bvh", "in/notes.txt", "none/e.txt"})
            folder.write(file, "x");
        QCOMPARE(expandFolders(std::vector{folder / "z.bvh", folder / "in"}),
                 (std::vector{folder / "z.bvh", folder / "in/a.glb", folder / "in/b.BVH", folder / "in/sub/c.fbx"}));
        VERIFY_CONTAINS(errorOf([&] { return expandFolders(std::vector{folder / "none"}); }),
                        "none: the folder has no .glb");
    }

    void settingsPathsLeadOutOfLinkedFolders() {
        const ScratchFolder folder;
        fs::create_directories(folder / "deep/real");
        fs::create_directory_symlink(folder / "deep/real", folder / "link");
        const ClipProject project = projectOf(folder / "a.bvh");
        folder.write("link/s.json", clipSettingsText(project, folder / "link/s.json"));
        QCOMPARE(readClipSettings(folder / "link/s.json"), project);
        QCOMPARE(readClipSettings(folder / "deep/real/s.json"), project);
    }

    void readsSettingsAsEditorsSaveThem() {
        const ScratchFolder folder;
        ClipProject expected = projectOf(folder / "art/a.bvh");
        expected.settings.quantizedBits.scale = 8;
        const std::string text =
            "\xEF\xBB\xBF{\r\n// By hand\r\n" + std::string(R"("compression": {"bits": {"quantized": {"scale": 8.0}}},
            "fps": null, "sources": [{"path": "art\\a.bvh"}], "posepress_settings": 2})");
        QCOMPARE(readClipSettings(folder.write("s.json", text)), expected);
        expected.settings.measure = Measure::Shell;
        QCOMPARE(readClipSettings(folder.write("s.json", replaced(text, ": 2}", ": 1}"))), expected);
    }

    void readsTheSameWhereTheDecimalMarkIsAComma() {
        const ScratchFolder folder;
        GltfFile gltf(R"("nodes":[{"name":"a","translation":[0.5,0,0]}])");
        gltf.addChannel(0, "scale", {0}, gltf.addFloats({1, 1, 1}, 3));
        FbxFile fbx;
        fbx.animate(fbx.addJoint("a", 0), "Lcl Translation", "X", {{0, 0.25F}});
        // Paths with spaces, other scripts and upper-case extensions.
        const std::string name = "\xD0\xB1\xD0\xB5\xD0\xB3 1/\xE8\xB5\xB0 2";
        ClipProject project = projectOf(folder.write(name + ".BVH", armBvh));
        project.sources.push_back(folder.write(name + ".GLTF", gltf.text()));
        project.sources.push_back({folder.write(name + ".FBX", fbx.text(0, 1))});
        project.sources.push_back({folder.write(name + ".DAE", armCollada)});
        project.recipe = {SetUnit{0.5, {1}}, SetRate{29.97}};
        const fs::path settings = folder / (name + ".JSON");
        const std::string expectedText = clipSettingsText(project, settings);

        const CommaLocale locale(folder);
        if (!locale.isSet())
            SKIP_FOR_LACK_OF("tools", "localedef cannot make de_DE; it needs the locales package");
        QCOMPARE(std::to_string(0.5), "0,500000");
        QCOMPARE(clipSettingsText(project, settings), expectedText);
        QCOMPARE(readClipSettings(folder.write(name + ".JSON", expectedText)), project);
        const std::vector<Asset> assets = importSources(sourcesOf(project), {});
        VERIFY_AT(positionOf(assets[0], "Elbow", 0), 1.505, 1, 0);
        VERIFY_AT(positionOf(assets[1], "a", 0), 0.25, 0, 0);
        VERIFY_AT(positionOf(assets[2], "a", 0), 0.25, 0, 0);
        VERIFY_AT(positionOf(assets[3], "hand", 15), 0, 0.5, -1);
    }

    void namesTheFaultInSettings_data() {
        QTest::addColumn<std::string>("members");
        QTest::addColumn<std::string>("message");
        const auto add = [](const char* members, const char* message) {
            QTest::newRow(message) << std::string(members) << std::string(message);
        };
        add(R"(3, "overrides": [])", "saved by a newer Posepress");
        add("null", "not a Posepress settings file");
        add("1,\n\n}", "not valid JSON: parse error at line 3");
        add(R"(1, "fps": 30, "fps": 60)", "the key 'fps' appears twice");
        add(R"(1, "fps": "30")", R"('fps' must be a number, but is "30")");
        const std::string deep = "1, /* \" */ \"fps\": " + std::string(100'000, '[');
        add(deep.c_str(), "the JSON is nested more than 200");
        add(R"(1, "fps": 0)", "'fps' must be from 0.001 to 10000");
        add(R"(1, "clips": "Walk")", "'clips' must be a list of strings");
        add(R"(1, "recipe": [{"step": "warp"}])", "'recipe[0].step' must be unit, up, fps, clip, trim, ");
        add(R"(1, "recipe": [{"step": "fps"}])", "'recipe[0].fps' must be given");
        add(R"(1, "sources": [{"path": "a"}, {}])", "'sources[1].path' must be a file's path, but is missing");
        add(R"(1, "sources": [{"path": "a", "unit": "ft"}])", "'sources[0].unit' must be m, cm");
        add(R"(1, "compression": {"tolerance": 1})", "unknown key 'compression.tolerance'");
        add(R"(1, "compression": {"codec": "zip"})", "'compression.codec' must be raw, ");
        add(R"(1, "compression": {"tolerance_mm": -1})", "the tolerance must be");
        add(R"(1, "compression": {"bits": {"raw": {}}})", "unknown key 'compression.bits.raw'");
        add(R"(1, "compression": {"bits": {"quantized": {"scale": 8.5}}})",
            "'compression.bits.quantized.scale' must be a whole");
        add(R"(1, "compression": {"bits": {"quantized": {"scale": 25}}})",
            "'compression.bits.quantized.scale' must be from 2");
    }

    void namesTheFaultInSettings() {
        QFETCH(std::string, members);
        QFETCH(std::string, message);
        const ScratchFolder folder;
        const fs::path file = folder.write("s.json", R"({"posepress_settings": )" + members + "}");
        VERIFY_CONTAINS(errorOf([&] { return readClipSettings(file); }), "s.json: " + message);
    }

    void exportsBothFilesOrNeither() {
        const ScratchFolder folder;
        const ClipProject project = projectOf(folder / "a.bvh");
        const fs::path pack = folder.write("hero.ppk", "old");
        VERIFY_CONTAINS(errorOf([&] { exportPack(project, asBytes("new"), pack, folder / "gone/s.json"); }),
                        "there is no folder");
        QCOMPARE(folder.read("hero.ppk"), "old");
        QCOMPARE(fileCount(folder), 1);

        exportPack(project, asBytes("new"), pack, settingsPathFor(pack));
        QCOMPARE(folder.read("hero.ppk"), "new");
        QCOMPARE(readClipSettings(folder / "hero.posepress.json"), project);
        QCOMPARE(fileCount(folder), 2);
    }

    void anExportFollowsLinksAndKeepsPermissions() {
        const ScratchFolder folder;
        fs::permissions(folder.write("real/hero.ppk", "old"), fs::perms::owner_all);
        fs::create_symlink("real/hero.ppk", folder / "link.ppk");
        writeFile(folder / "link.ppk", asBytes("new"));
        QVERIFY(fs::is_symlink(folder / "link.ppk"));
        QCOMPARE(folder.read("real/hero.ppk"), "new");
        QVERIFY(fs::status(folder / "real/hero.ppk").permissions() == fs::perms::owner_all);
    }

    void neverOverwritesAnInput() {
        const ScratchFolder folder;
        const ClipProject project = projectOf(
            folder.write("a.gltf", R"({"asset":{"version":"2.0"},"buffers":[{"uri":"a.bin","byteLength":4}]})"));
        folder.write("a.bin", "data");
        fs::create_symlink(folder / "a.gltf", folder / "link.ppk");
        for (const char* output : {"a.gltf", "./a.gltf", "link.ppk", "a.bin"}) {
            VERIFY_CONTAINS(errorOf([&] { exportPack(project, asBytes("new"), folder / output, {}); }), "is an input");
            VERIFY_CONTAINS(errorOf([&] { exportPack(project, asBytes("new"), folder / "b.ppk", folder / output); }),
                            "is an input");
        }
        VERIFY_CONTAINS(errorOf([&] { exportPack(project, asBytes("new"), folder / "b.ppk", folder / "b.ppk"); }),
                        "both");
        QCOMPARE(folder.read("a.bin"), "data");
        QCOMPARE(fileCount(folder), 3);
    }

    void namesSourcesThatCannotBeLoaded() {
        const ScratchFolder folder;
        const auto errorFor = [](const fs::path& file) {
            return errorOf([&] { return loadLibrary(projectOf(file)); });
        };
        VERIFY_CONTAINS(errorFor(folder / "gone.bvh"), "gone.bvh: no such file");
        VERIFY_CONTAINS(errorFor(folder / ""), "is a folder");
        VERIFY_CONTAINS(errorFor(folder.write("a.fbx", "version https://git-lfs.github.com/spec/v1\n")),
                        "git lfs pull");
        fs::resize_file(folder.write("big.bvh", armBvh), maxFileBytes + 1);
        VERIFY_CONTAINS(errorFor(folder / "big.bvh"), "larger than the limit of 2 GiB");
        VERIFY_CONTAINS(errorFor(folder.write("a.txt", "text")), "a.txt: not a kind of file that can be imported");
        VERIFY_CONTAINS(
            errorFor(folder.write("rig.gltf", R"({"asset":{"version":"2.0"},"nodes":[{}],"skins":[{"joints":[0]}]})")),
            "rig.gltf: the file has no animation");
    }

    void letsFilesDifferInLoneBones() {
        const ScratchFolder folder;
        const auto withRoot = [](const std::string& root) { return replaced(armBvh, "MOTION", root + "\nMOTION"); };
        ClipProject project;
        project.sources = {{folder.write("a.bvh", armBvh)},
                           {folder.write("b.bvh", withRoot("ROOT Camera { OFFSET 1 2 3 }"))}};
        QCOMPARE(boneNames(loadLibrary(project).assetOf(0).rig), QStringList({"Shoulder", "Elbow", "Camera"}));

        project.sources.push_back(
            {folder.write("c.bvh", withRoot("ROOT Dog { OFFSET 0 0 0 JOINT Tail { OFFSET 0 0 1 } }"))});
        VERIFY_CONTAINS(errorOf([&] { return loadLibrary(project); }), "extra bone 'Dog'");
    }

    void sharesOneGuessAmongFiles() {
        const ScratchFolder folder;
        ClipProject project;
        project.sources = {folder.write("short.bvh", replaced(armBvh, "150.5", "95")),
                           folder.write("tall.bvh", replaced(armBvh, "150.5", "115"))};
        const Library arms = loadLibrary(project);
        VERIFY_AT(arms.assetOf(0).rig.bones[1].rest.translation, 0.95, 0, 0);
        VERIFY_AT(arms.assetOf(1).rig.bones[1].rest.translation, 1.15, 0, 0);
        QCOMPARE(arms.assetOf(0).unitOrigin, UnitOrigin::Guessed);

        project.sources = {folder.write("float.bvh", figureBvh(true, "0 0 100 -90", "0 0 100 -90")),
                           folder.write("walk.bvh", figureBvh(true, "0 0 90 0", "0 -300 90 0"))};
        QCOMPARE(importAsset(project.sources[0]).up, UpAxis::Y);
        VERIFY_AT(positionOf(loadLibrary(project).assetOf(0), "Head", 0), 0, 1, -0.9);
    }

    void savesTheUpAxis() {
        const ScratchFolder folder;
        ClipProject project;
        setSources(project, std::vector<Source>{{folder.write("a.bvh", armBvh), 0.01, UpAxis::Z},
                                                {folder.write("b.bvh", armBvh), 0.01}});
        QVERIFY(project.recipe == (Recipe{SetUnit{0.01}, SetUp{UpAxis::Z, {0}}}));
        const std::string text = clipSettingsText(project, folder / "s.json");
        const ClipProject saved = readClipSettings(folder.write("s.json", text));
        QVERIFY(saved.recipe == project.recipe);
        VERIFY_AT(positionOf(loadLibrary(saved).assetOf(0), "Shoulder", 0), 0, 0, -1);
        VERIFY_CONTAINS(
            errorOf([&] { return readClipSettings(folder.write("s.json", replaced(text, "\"z\"", "\"x\""))); }),
            "sources[0].up");
    }

    void leavesOutFilesWithNothingToGive() {
        const ScratchFolder folder;
        const std::string bare = replaced(armBvh.substr(0, armBvh.find("0 100 0 0")), "Frames: 3", "Frames: 0");
        ClipProject project;
        project.sources = {folder.write("bare.bvh", bare), folder.write("a.bvh", armBvh),
                           folder.write("prop.gltf", R"({"asset":{"version":"2.0"},"nodes":[{}]})")};
        const std::vector<std::string> warnings = loadLibrary(project).warnings();
        QCOMPARE(warnings.size(), 2U);
        VERIFY_CONTAINS(warnings[0], "bare.bvh: it has the skeleton, but no animation and no mesh, and is left out");
        VERIFY_CONTAINS(warnings[1], "prop.gltf: it has no skeleton and no animation, and is left out");
        folder.write("bare.bvh", replaced(bare, "Elbow", "Knee"));
        VERIFY_CONTAINS(errorOf([&] { return loadLibrary(project); }), "extra bone 'Knee'");
    }

    void importsEveryRealFile() {
        SKIP_WITHOUT_CORPUS();
        int importedCount = 0;
        for (const char* kind : {"bvh", "fbx", "rigs"}) {
            for (const auto& entry : fs::directory_iterator(corpusFolder() / kind)) {
                if (std::ranges::count(importExtensions(), entry.path().extension().string()) == 0)
                    continue;
                const Asset asset = importAsset(entry.path());
                const bool hasCamera =
                    entry.path().stem() == "pab_crossarms" || entry.path().filename() == "pab_walk.dae";
                const std::string cameraWarning =
                    asset.file +
                    ": cameras, lights and rig controls are not bones, so the motion of 'Camera02' is left out";
                QCOMPARE(listed(asset.warnings), hasCamera ? cameraWarning : "");
                QVERIFY2(!asset.clips.empty() || !asset.mesh.indices.empty(), asset.file.c_str());
                for (const SourceClip& clip : asset.clips)
                    QVERIFY(std::abs(resample(asset.rig, clip).durationSeconds() - clip.durationSeconds) < 1e-4);
                ++importedCount;
            }
        }
        QVERIFY(importedCount > 0);
    }
};

QTEST_APPLESS_MAIN(ProjectFilesTest)
#include "project_files_test.moc"
