#include "codec/skeletal/codecs.h"
#include "codec/skeletal/presets.h"
#include "tests/app/cli/program_folder.h"
#include "tests/codec/io/arm_bvh.h"
#include "tests/codec/io/gltf_file.h"

using namespace posepress;
using namespace posepress::testing;

namespace {

Vec3 worldPosition(const QJsonValue& pose, const char* bone) {
    const auto element = [&](int index) {
        return static_cast<float>(pose["bones"][bone]["world"][index].toDouble(NAN));
    };
    return {element(12), element(13), element(14)};
}

} // namespace

/// Runs the real program in a folder that holds arm.bvh and tentacle.glb.
class CliTest : public QObject {
    Q_OBJECT

    std::optional<ProgramFolder> folder_;

    Outcome run(const QString& arguments) { return folder_->run(arguments); }
    QJsonValue json(const QString& arguments) { return folder_->json(arguments); }

private slots:
    void init() {
        folder_.emplace().write("arm.bvh", armBvh);
        std::filesystem::copy(SAMPLES_DIR "/tentacle.glb", *folder_ / "");
    }

    void printsHelpAndVersion() {
        VERIFY_CONTAINS(run("--version").output, "posepress 0.");
        const Outcome help = run("compress --help");
        QCOMPARE(help.status, 0);
        for (const CodecInfo& codec : codecs())
            VERIFY_CONTAINS(help.output, codec.summary);
    }

    void optimizesAGlbAndRebuildsIt() {
        const QJsonValue made =
            json("optimize tentacle.glb -o a.glb --tolerance-mm 0.5 --meshopt --save-settings a.json");
        QVERIFY(made["max_error_mm"].toDouble(1) <= 0.5 && made["meshopt"].toBool());
        QCOMPARE(made["bytes"].toInteger(), std::ssize(readFile(*folder_ / "a.glb")));
        json("build a.json -o b.glb");
        QVERIFY(readFile(*folder_ / "a.glb") == readFile(*folder_ / "b.glb"));
        const QJsonValue alone = json("optimize a.json -o c.glb --no-animation");
        QCOMPARE(alone["bytes"].toInteger(), made["bytes"].toInteger() - made["animation_bytes"].toInteger());
        QVERIFY(json("inspect c.glb")["clips"].toArray().isEmpty());
        json("optimize c.glb -o d.glb --no-animation");
        QVERIFY(readFile(*folder_ / "c.glb") == readFile(*folder_ / "d.glb"));
        VERIFY_CONTAINS(folder_->said("optimize c.glb -o d.glb"), "c.glb: the file has no animation");

        VERIFY_CONTAINS(folder_->said("optimize tentacle.glb -o a.ppk"), "must end in .glb");
        VERIFY_CONTAINS(folder_->said("optimize tentacle.glb -o a.glb --no-animation --meshopt"), "has no effect");
        QCOMPARE(run("optimize tentacle.glb -o tentacle.glb").status, 1);
    }

    void preparesClipsAndRebuildsThem() {
        std::filesystem::copy(SAMPLES_DIR "/mannequin.glb", *folder_ / "");
        const QString clip = json("inspect mannequin.glb")["clips"][0]["name"].toString();
        json("compress mannequin.glb -o a.ppk --save-settings a.json --rename take=" + clip +
             " --root-motion Hips --event take:0.5=step --split walk=take:0.25-0.75 --loop walk --mirror other=walk"
             " --additive-to other=walk:0 --clip walk --clip other");
        json("compress --settings a.json -o b.ppk");
        QVERIFY(readFile(*folder_ / "a.ppk") == readFile(*folder_ / "b.ppk"));
        const QJsonValue clips = json("inspect a.ppk")["clips"];
        QCOMPARE(clips[0]["events"][0].toObject(), (QJsonObject{{"name", "step"}, {"seconds", 0.25}}));
        QVERIFY(clips[0]["looping"].toBool() && clips[0]["additive"].isNull());
        QCOMPARE(clips[1]["additive"]["clip"].toString(), "walk");

        // The decoded file travels as the root motion does.
        const QJsonValue pose = json("pose a.ppk --clip walk --time 0.3");
        json("decode a.ppk -o a.glb --clip walk");
        json("compress a.glb -o c.ppk --codec raw");
        const QJsonValue root = json("pose c.ppk --time 0.3")["bones"]["posepress_root_motion"]["world"];
        for (int element = 0; element < 16; ++element)
            QVERIFY(std::abs(root[element].toDouble(NAN) - pose["root_motion"][element].toDouble(NAN)) < 1e-5);
        VERIFY_CONTAINS(run("decode a.ppk -o a.glb").errors, "clip 'other' is additive");
        QCOMPARE(run("compress mannequin.glb -o a.ppk --split walk").status, 2);
    }

    void fitsABudgetAndRebuildsIt() {
        const QJsonValue fitted = json("compress tentacle.glb -o a.ppk --budget-bytes 9000 --save-settings a.json");
        QVERIFY(fitted["bytes"].toInt() <= 9000 && fitted["bytes"].toInt() >= 8550);
        QVERIFY(fitted["max_error_mm"].toDouble() <= fitted["compression"]["tolerance_mm"].toDouble());
        QCOMPARE(run("compress --settings a.json -o b.ppk").errors, "");
        QVERIFY(readFile(*folder_ / "a.ppk") == readFile(*folder_ / "b.ppk"));
        VERIFY_CONTAINS(run("compress --settings a.json -o b.ppk --tolerance-mm 0.001").errors,
                        "pass the saved budget of 9000");

        const Outcome impossible = run("compress tentacle.glb -o c.ppk --budget-bytes 100");
        QCOMPARE(impossible.status, 1);
        VERIFY_CONTAINS(impossible.errors, "tentacle.glb: the pack does not fit into 100 bytes; the smallest");
        QVERIFY(!std::filesystem::exists(*folder_ / "c.ppk"));
        QCOMPARE(run("compress tentacle.glb -o c.ppk --budget-bytes 9000 --tolerance-mm 1").status, 2);
    }

    void stopsABuildOnABadClip() {
        const QString coarse =
            "compress tentacle.glb -o a.ppk --codec quantized --rotation-bits 5 --report r.html --report r.csv";
        const Outcome stopped = run(coarse + " --fail-above-mm 1");
        QCOMPARE(stopped.status, 1);
        VERIFY_CONTAINS(stopped.errors, "above the limit of 1 mm");
        QVERIFY(!std::filesystem::exists(*folder_ / "a.ppk"));
        QVERIFY(std::filesystem::exists(*folder_ / "r.html") && std::filesystem::exists(*folder_ / "r.csv"));
        QCOMPARE(run(coarse + " --fail-above-mm 1000").status, 0);
    }

    void goesByTheSeenErrorUnlessShellsAreSet() {
        const QString compress = "compress tentacle.glb -o a.ppk --clip Gulp ";
        const QJsonValue seen = json(compress + "--save-settings seen.json");
        QCOMPARE(seen["measure"], "seen");
        QCOMPARE(seen["max_error_mm"], seen["seen_error_mm"]);
        QVERIFY(seen["shell_error_mm"].toDouble(NAN) <= seen["seen_error_mm"].toDouble() &&
                seen["seen_error_mm"].toDouble() <= 0.1);
        QCOMPARE(json("compress seen.json -o a.ppk")["measure"], "seen");

        folder_->write("old.json", R"({"posepress_settings": 1, "sources": [{"path": "tentacle.glb"}]})");
        for (const char* flags : {"--measure shell", "--shell-cm 3", "--shell-from-mesh",
                                  "--settings old.json --save-settings again.json", "--settings again.json"}) {
            const QJsonValue shell = json(compress + flags);
            QCOMPARE(shell["measure"], "shell");
            QCOMPARE(shell["max_error_mm"], shell["shell_error_mm"]);
            QVERIFY2(shell["seen_error_mm"].toDouble() > shell["shell_error_mm"].toDouble(NAN), flags);
        }
        QCOMPARE(json(compress + "--shell-cm 50 --measure seen")["measure"], "seen");
    }

    void aForcedRateIsWarnedOfAndGated() {
        const QString compress = "compress tentacle.glb -o a.ppk --clip Sway --fps 4 ";
        const QJsonValue result = json(compress);
        QVERIFY(result["codec_error_mm"].toDouble(NAN) <= 0.1 && result["resampling_error_mm"].toDouble() > 1);
        VERIFY_CONTAINS(run(compress).errors, "warning: tentacle.glb: clip 'Sway': resampling at 4 fps loses");
        VERIFY_CONTAINS(folder_->said(compress + "--fail-above-mm 1"), "so raise the rate");
        QCOMPARE(run(compress + "--fail-above-mm 1").status, 1);
        QCOMPARE(run(compress + "--fail-above-mm 1 --measure shell").status, 0);
    }

    void aSeenToleranceBeyondFloatsIsAWarning() {
        const Outcome outcome = run("compress arm.bvh -o a.ppk --unit 1000");
        QCOMPARE(outcome.status, 0);
        VERIFY_CONTAINS(outcome.errors, "the tolerance is finer than floats can hold");
        QVERIFY(std::filesystem::exists(*folder_ / "a.ppk"));
    }

    void aMorphTargetTakesATolerance() {
        folder_->write(
            "s.json",
            R"({"posepress_settings": 2, "sources": [{"path": "tentacle.glb"}], "compression": {"bones": {"SwellLow": {"tolerance_mm": 3}}}})");
        const QJsonValue result = json("compress s.json -o a.ppk --clip Gulp");
        QCOMPARE(result["warnings"].toArray().size(), 0);
        const double errorMm = result["clips"][0]["morph_targets"][0]["max_error_mm"].toDouble();
        QVERIFY(errorMm > 0.1 && errorMm <= 3 && !result["clips"][0]["over_tolerance"].toBool());
    }

    void decodesACutWhereTheSourceHasIt() {
        GltfFile file(R"("nodes":[{"name":"a"}])");
        file.addChannel(0, "translation", {0, 0.51F, 0.5101F, 1},
                        file.addFloats({0, 0, 0, 0, 0, 0, 2, 0, 0, 2, 0, 0}, 3));
        folder_->write("cut.gltf", file.text());
        for (const QString codec : {"raw", "adaptive"}) {
            json("compress cut.gltf -o a.ppk --codec " + codec);
            json("decode a.ppk -o a.glb");
            json("compress a.glb -o b.ppk --codec raw");
            QVERIFY(std::abs(worldPosition(json("pose b.ppk --time 0.509"), "a").x) < 1e-4F);
            QVERIFY(std::abs(worldPosition(json("pose b.ppk --time 0.511"), "a").x - 2) < 1e-4F);
        }
    }

    void anOverrideStaysWithItsClipWhenNamesakesJoin() {
        for (const char* copy : {"a.glb", "z.glb"})
            std::filesystem::copy(*folder_ / "tentacle.glb", *folder_ / copy);
        const std::string settings =
            R"({"posepress_settings": 1, "sources": [{"path": "tentacle.glb"}], "clip_overrides": {"Gulp": {"codec": "raw"}}})";
        const auto rawClips = [&](const QString& arguments) {
            QStringList names;
            for (const QJsonValue clip : json("compress -o a.ppk " + arguments)["clips"].toArray())
                names << (clip["codec"] == "raw" ? QStringList{clip["name"].toString()} : QStringList());
            return names.join(' ');
        };
        folder_->write("s.json", settings);
        QCOMPARE(rawClips("a.glb tentacle.glb z.glb --settings s.json --save-settings all.json"), "tentacle/Gulp");
        QCOMPARE(rawClips("all.json"), "tentacle/Gulp");
        QCOMPARE(rawClips("tentacle.glb --settings all.json"), "Gulp");

        folder_->write("s.json", replaced(settings, "}]", R"(}, {"path": "a.glb"}])"));
        QCOMPARE(rawClips("s.json"), "tentacle/Gulp");
        VERIFY_CONTAINS(run("build s.json").errors, "2 files have a clip 'Gulp', so its settings go to the first");
        QVERIFY(folder_->read("s.ppk") == folder_->read("a.ppk"));
    }

    void aSmallFileOfManyLongClipsIsInspectedAndRefused() {
        GltfFile file(R"("nodes":[{"name":"a"}])");
        file.addChannel(0, "scale", {0, 100'000}, file.addFloats({1, 1, 1, 2, 2, 2}, 3));
        QJsonObject root = QJsonDocument::fromJson(file.text().c_str()).object();
        QJsonArray takes;
        while (takes.size() < 400)
            takes.append(root.value("animations")[0]);
        root["animations"] = takes;
        folder_->write("long.gltf", QJsonDocument(root).toJson().toStdString());
        QCOMPARE(json("inspect long.gltf")["clips"][399]["frame_count"], 3'000'001);
        for (const QString command : {"compress", "database"})
            VERIFY_CONTAINS(run(command + " long.gltf -o a.ppk").errors, "would pass the limit of 16000000");
    }

    void takesFolders() {
        folder_->write("takes/one.bvh", armBvh);
        folder_->write("takes/more/two.bvh", armBvh);
        const QJsonArray clips = json("compress takes -o a.ppk --unit cm")["clips"].toArray();
        QCOMPARE(clips.size(), 2);
        QCOMPARE(clips.at(0)["name"], "two");
    }

    void reportsEveryMeasure() {
        const QJsonValue clip =
            json("compress tentacle.glb -o a.ppk --clip Gulp --codec smallest-three --rotation-bits 6 "
                 "--shell-from-mesh --curves --preview a.glb")["clips"][0];
        QVERIFY(clip["over_tolerance"].toBool());
        QVERIFY(clip["max_rotation_error_degrees"].toDouble() > 1);
        // Shells that reach the furthest vertex err about as much as the skin does.
        QVERIFY(std::abs(clip["max_skin_error_mm"].toDouble() / clip["max_error_mm"].toDouble() - 1) < 0.3);
        QVERIFY(clip["problems"][0]["size_mm"].toDouble() >= clip["max_error_mm"].toDouble());
        QCOMPARE(clip["worst_error_causes"].toArray().last()["bone"], clip["worst_bone"]);
        QCOMPARE(clip["curves"].toArray().size(), 28);

        double bytes = clip["overhead_bytes"].toDouble();
        for (const char* rows : {"bones", "morph_targets"})
            for (const QJsonValue row : clip[rows].toArray())
                for (const QJsonValue channel : row["bytes"].toObject())
                    bytes += channel.toDouble();
        QCOMPARE(bytes, clip["bytes"].toDouble());
        QCOMPARE(json("inspect a.glb")["vertex_count"], json("inspect tentacle.glb")["vertex_count"]);
        VERIFY_CONTAINS(run("compress arm.bvh -o a.ppk --shell-from-mesh").errors, "no mesh");
        QCOMPARE(run("compress tentacle.glb -o a.ppk --preview tentacle.glb").status, 1);
    }

    void inspectsSourcesAndPacks() {
        const QJsonValue source = json("inspect arm.bvh");
        QCOMPARE(source["unit_origin"], "guessed");
        QCOMPARE(source["bones"][1]["parent"], "Shoulder");
        QCOMPARE(source["clips"][0]["frame_count"], 3);
        VERIFY_CONTAINS(run("inspect arm.bvh --unit in").output, "Unit: in (given)");

        json("compress tentacle.glb -o a.ppk --clip Gulp --fps 10");
        const QJsonValue pack = json("inspect a.ppk");
        QCOMPARE(pack["bytes"].toInteger(), std::ssize(folder_->read("a.ppk")));
        QCOMPARE(pack["clips"].toArray().size(), 1);
        QCOMPARE(pack["clips"][0]["codec"], "adaptive");
        QCOMPARE(pack["clips"][0]["frame_count"], 41);
        QCOMPARE(pack["morph_targets"][0]["name"], "SwellLow");
    }

    void inspectsButDoesNotCompressARigWithoutClips() {
        folder_->write("rig.gltf", R"({"asset":{"version":"2.0"},"nodes":[{"name":"a"}],"skins":[{"joints":[0]}]})");
        VERIFY_CONTAINS(run("inspect rig.gltf").output, "0 clips, 1 bone");
        VERIFY_CONTAINS(run("compress rig.gltf -o a.ppk").errors, "rig.gltf: the file has no animation");
    }

    void posesWhatEachCodecAndPresetStored() {
        QStringList choices;
        for (const CodecInfo& codec : codecs())
            choices << "--codec " + QString::fromUtf8(codec.name);
        for (const Preset& preset : presets())
            choices << "--preset " + QString::fromUtf8(preset.name);
        for (const QString& choice : choices) {
            const double errorMm = json("compress arm.bvh -o a.ppk " + choice)["max_error_mm"].toDouble(NAN);
            const Vec3 elbow = worldPosition(json("pose a.ppk --clip arm --time 0.0333333333"), "Elbow");
            QVERIFY2(errorMm < 10 && distance(elbow, {0.1F, 2.405F, 0}) * 1000 <= errorMm + 0.01, qPrintable(choice));
        }
    }

    void clampsOrLoopsTime() {
        json("compress arm.bvh -o a.ppk --codec raw");
        VERIFY_AT(worldPosition(json("pose a.ppk --time 0.1"), "Shoulder"), 0, 0, 0);
        VERIFY_AT(worldPosition(json("pose a.ppk --time -1"), "Shoulder"), 0, 1, 0);
        VERIFY_AT(worldPosition(json("pose a.ppk --time 0.1 --loop"), "Shoulder"), 0.1, 0.9, 0);
    }

    void posesMorphWeights() {
        json("compress tentacle.glb -o a.ppk --codec raw");
        QCOMPARE(json("pose a.ppk --clip Sway --time 1")["morph_weights"]["SwellLow"].toDouble(), double{0.4F});
        VERIFY_CONTAINS(run("pose a.ppk --clip Sway --time 1").output, "0.4000");
        QCOMPARE(run("pose a.ppk --time 1").status, 2);
    }

    void appliesEachTuningFlag() {
        const QString quantized = "compress tentacle.glb -o a.ppk --clip Gulp --codec quantized ";
        const int usualBytes = json(quantized)["bytes"].toInt();
        for (const char* flag : {"--rotation-bits 4", "--scale-bits 4", "--weight-bits 4"})
            QVERIFY2(json(quantized + flag)["bytes"].toInt() < usualBytes, flag);
        QVERIFY(json(quantized + "--keep-still-tracks")["bytes"].toInt() > usualBytes);

        const double errorMm = json("compress tentacle.glb -o a.ppk --tolerance-mm 2")["max_error_mm"].toDouble();
        QVERIFY(errorMm > 0.1 && errorMm <= 2);
    }

    void rebuildsTheSameBytesFromSettings() {
        std::filesystem::create_directory(*folder_ / "packs");
        json("compress tentacle.glb -o a.ppk --clip Sway --fps 24 --unit 0.5 --tolerance-mm 0.3 --shell-cm 5 "
             "--threads 1 --save-settings packs/s.json");
        json("compress --settings packs/s.json -o b.ppk --threads 4");
        QVERIFY(folder_->read("a.ppk") == folder_->read("b.ppk"));

        const QJsonValue changed = json("compress --settings packs/s.json -o b.ppk --codec raw --clip Gulp");
        QCOMPARE(changed["codec"], "raw");
        QCOMPARE(changed["clips"][0]["name"], "Gulp");
        QCOMPARE(changed["clips"][0]["fps"], 24);
        QCOMPARE(run("compress --settings packs/s.json -o packs/s.json").status, 1);
    }

    void decodesClipsWithDifferentRestPoses() {
        folder_->write("short.bvh", replaced(armBvh, "150.5", "50"));
        json("compress arm.bvh short.bvh -o a.ppk --codec raw --unit cm");
        json("decode a.ppk -o a.glb --fps 60");
        const Asset decoded = importAsset(*folder_ / "a.glb");
        QCOMPARE(decoded.clips.at(1).name, "short");
        QCOMPARE(decoded.clips[1].fps, 60.0);
        VERIFY_AT(positionOf(decoded, "Elbow", 2), 0.1, 2.405, 0);
        VERIFY_AT(positionOf(decoded.rig, resample(decoded.rig, decoded.clips[1]), "Elbow", 2), 0.1, 1.4, 0);
    }

    void decodesStepsWeightsAndTheEndTime() {
        json("compress tentacle.glb -o a.ppk --codec raw --fps 7.1");
        json("decode a.ppk -o a.glb --clip Gulp");
        const Asset decoded = importAsset(*folder_ / "a.glb");
        QCOMPARE(decoded.clips.size(), 1U);
        QVERIFY(std::abs(decoded.clips[0].durationSeconds - 4) < 1e-6);
        const Clip clip = resample(decoded.rig, decoded.clips[0]);
        QCOMPARE(describe(decoded.rig, clip.steppedTracks.at(0)), "scale of bone 'Lure'");
        QVERIFY(std::ranges::max(clip.weights) > 0.9F);
    }

    void timesEachClip() {
        json("compress tentacle.glb -o a.ppk");
        const QJsonValue bench = json("bench a.ppk");
        const auto clipNs = [&](int clip) { return bench["clips"][clip]["ns_per_pose"].toDouble(); };
        QVERIFY(clipNs(0) > 0);
        QCOMPARE(bench["ns_per_pose"].toDouble(), (clipNs(0) + clipNs(1)) / 2);
    }

    void writesOnlyWarningsToStandardError() {
        QVERIFY(run("compress arm.bvh -o a.ppk").errors.starts_with("warning: arm.bvh: its unit is guessed to be cm"));
        const Outcome quiet = run("compress arm.bvh -o a.ppk --unit cm");
        QCOMPARE(quiet.errors, "");
        VERIFY_CONTAINS(quiet.output, "Wrote a.ppk: 1 clip, adaptive");
    }

    void failsWithoutTouchingTheOutput_data() {
        QTest::addColumn<int>("status");
        QTest::addColumn<std::string>("message");
        const auto add = [](const char* arguments, int status, const char* message) {
            QTest::newRow(arguments) << status << std::string(message);
        };
        add("compress gone.bvh -o old.ppk", 1, "gone.bvh: no such file");
        add("compress arm.bvh tentacle.glb -o old.ppk", 1, "tentacle.glb: its skeleton is not that of arm.bvh");
        add("compress arm.bvh -o old.ppk --clip Run", 1, "no clip named 'Run'");
        add("compress arm.bvh -o arm.bvh", 1, "arm.bvh: is an input");
        add("compress arm.bvh -o old.ppk --save-settings gone/s.json", 1, "gone/s.json: cannot be written");
        add("compress arm.bvh -o old.ppk --unit 1000 --tolerance-mm 0.000001 --measure shell", 1,
            "error: arm.bvh: clip 'arm': ");
        add("decode old.ppk -o a.glb", 1, "error: old.ppk: ");
        add("decode old.ppk -o old.ppk", 1, "is an input");
        add(" ", 2, "name a subcommand");
        add("compress arm.bvh -o old.ppk --measure skin", 2, "seen or shell");
        add("squeeze", 2, "squeeze");
        add("compress arm.bvh", 2, "--output");
        add("compress -o old.ppk", 2, "nothing to compress");
        add("compress -o arm.bvh tentacle.glb", 2, "named like a source file");
        add("compress arm.bvh -o old.ppk --rotation-bits 8", 2, "needs --codec quantized or smallest-three");
        add("compress arm.bvh -o old.ppk --codec raw --tolerance-mm 1", 2, "needs --codec adaptive");
        add("compress arm.bvh -o old.ppk --keep-still-tracks", 2, "no effect on the adaptive codec");
        add("compress arm.bvh -o old.ppk --codec raw --preset key16", 2, "--preset key16 is for");
        add("compress arm.bvh -o old.ppk --codec quantized --scale-bits 25", 2, "2 to 24, or 32");
        add("compress arm.bvh -o old.ppk --fps nan", 2, "--fps must be a number");
        add("compress arm.bvh -o old.ppk --unit furlong", 2, "--unit must be");
        add("compress tentacle.glb -o old.ppk --report a.txt", 2, "must end in .html");
        add("decode old.ppk -o a.gltf", 2, ".glb");
    }

    void failsWithoutTouchingTheOutput() {
        QFETCH(int, status);
        QFETCH(std::string, message);
        folder_->write("old.ppk", "old");
        const Outcome outcome = run(QTest::currentDataTag());
        VERIFY_CONTAINS(outcome.errors, message);
        QCOMPARE(outcome.status, status);
        QCOMPARE(outcome.output, "");
        QCOMPARE(folder_->read("old.ppk"), "old");
        QCOMPARE(folder_->read("arm.bvh"), armBvh);
    }
};

QTEST_GUILESS_MAIN(CliTest)
#include "cli_test.moc"
