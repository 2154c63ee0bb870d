#include "tests/app/cli/program_folder.h"
#include "tests/codec/io/arm_bvh.h"

using namespace posepress;
using namespace posepress::testing;

/// `posepress diff`, run as a build would run it.
class DiffCliTest : public QObject {
    Q_OBJECT

    std::optional<ProgramFolder> folder_;

    static QJsonValue clipNamed(const QJsonValue& report, const QString& name) {
        for (const auto& clip : report["clips"].toArray()) {
            if (clip.toObject()["name"] == name)
                return clip;
        }
        throw std::runtime_error("the report has no clip " + name.toStdString());
    }
    static QStringList textsOf(const QJsonValue& list) { return list.toVariant().toStringList(); }

    void make(const QString& arguments) const { std::ignore = folder_->json(arguments); }
    [[nodiscard]] double errorMm(const QString& arguments) const {
        return folder_->json("diff " + arguments)["max_error_mm"].toDouble(-1);
    }

private slots:
    void init() {
        folder_.emplace();
        std::filesystem::copy(SAMPLES_DIR, *folder_ / "");
        folder_->write("arm.bvh", armBvh);
    }

    void aPackAgainstItsSettingsGivesWhatCompressReported_data() {
        QTest::addColumn<QString>("arguments");
        QTest::newRow("plain") << "mannequin.glb --tolerance-mm 1";
        QTest::newRow("forced rate") << "mannequin.glb --codec quantized --rotation-bits 9 --fps 12";
        QTest::newRow("shell") << "mannequin.glb --tolerance-mm 1 --shell-cm 40 --clip Wave";
        QTest::newRow("recipe") << "mannequin.glb --tolerance-mm 1 --root-motion Hips --split Step=Walk:0.2-1.1 "
                                   "--event Step:0.3=down --additive-to Wave=Idle --drop-bone Chest";
        QTest::newRow("base left out") << "mannequin.glb --tolerance-mm 1 --additive-to Wave=Idle:1 --leave-out Idle";
        QTest::newRow("morphs") << "tentacle.glb --tolerance-mm 1";
        QTest::newRow("no mesh") << "arm.bvh --unit mm --codec smallest-three --rotation-bits 8";
    }
    void aPackAgainstItsSettingsGivesWhatCompressReported() {
        QFETCH(QString, arguments);
        const QJsonValue made = folder_->json("compress " + arguments + " -o a.ppk --save-settings a.json");
        for (const QString sides : {"a.ppk a.json", "a.json a.ppk"}) {
            const QJsonValue diff = folder_->json("diff " + sides);
            QCOMPARE(diff["clips"].toArray().size(), made["clips"].toArray().size());
            QVERIFY(diff["max_error_mm"].toDouble() > 0);
            for (const auto& each : made["clips"].toArray()) {
                const QJsonValue clip = clipNamed(diff, each.toObject()["name"].toString());
                QCOMPARE(clip["max_error_mm"], each.toObject()["seen_error_mm"]);
                QCOMPARE(clip[sides.startsWith("a.ppk") ? "a" : "b"]["bytes"], each.toObject()["bytes"]);
                QCOMPARE(textsOf(clip["differences"]), QStringList());
            }
        }
    }

    void aKnownMoveIsMeasuredWhereItIs() {
        folder_->write("moved/arm.bvh", replaced(armBvh, "10.0 90 0", "13.0 94 0"));
        make("compress arm.bvh --unit cm --codec raw -o a.ppk");
        make("compress moved --unit cm --codec raw -o b.ppk");
        for (const QString sides : {"a.ppk b.ppk", "moved a.ppk --unit cm", "arm.bvh moved --unit cm"}) {
            const QJsonValue diff = folder_->json("diff " + sides);
            QCOMPARE(diff["skin"], "stand_in");
            QCOMPARE(clipNamed(diff, "arm")["worst_frame"], 1);
            QVERIFY2(diff["max_error_mm"].toDouble() > 49.99, qPrintable(sides));
        }
        QVERIFY(errorMm("a.ppk b.ppk") < 50.01);
        QCOMPARE(errorMm("a.ppk a.ppk"), 0.0);
    }

    void theSkinIsTheCharactersOrTheSourcesOrAStandIn() {
        make("compress mannequin.glb --codec raw -o raw.ppk");
        const double reportedMm =
            folder_->json("compress mannequin.glb --codec quantized --rotation-bits 7 -o a.ppk")["seen_error_mm"]
                .toDouble();
        const QJsonValue dressed = folder_->json("diff raw.ppk a.ppk --mesh mannequin.glb");
        QCOMPARE(dressed["skin"], "character");
        QCOMPARE(dressed["skin_file"], "mannequin.glb");
        QVERIFY(std::abs(dressed["max_error_mm"].toDouble() / reportedMm - 1) < 0.01);
        QVERIFY(errorMm("raw.ppk a.ppk") != dressed["max_error_mm"].toDouble());
        VERIFY_CONTAINS(folder_->said("diff raw.ppk a.ppk"), "Skin: a stand-in body");
        VERIFY_CONTAINS(folder_->said("diff a.ppk mannequin.glb"), "Skin: the mesh of mannequin.glb");
        QCOMPARE(folder_->json("diff a.ppk mannequin.glb --mesh mannequin.glb")["skin"], "character");
    }

    void otherWaysToStoreTheSameMotionAreNoError_data() {
        QTest::addColumn<QString>("recipe");
        QTest::addColumn<QString>("difference");
        QTest::newRow("root motion") << "--root-motion Hips"
                                     << "root_motion";
        QTest::newRow("additive to a clip") << "--additive-to Walk=Idle"
                                            << "additive";
        QTest::newRow("additive to a pose") << "--additive-to Walk=Wave:1"
                                            << "additive";
        QTest::newRow("additive to rest") << "--additive-to Walk=:rest"
                                          << "additive";
        QTest::newRow("base in the sources") << "--additive-to Walk=Idle --leave-out Idle"
                                             << "additive";
        QTest::newRow("rate") << "--fps 120"
                              << "frame_rate";
        QTest::newRow("events") << "--event Walk:1=step"
                                << "events";
        QTest::newRow("no root") << "--drop-bone Root --loop Walk"
                                 << "looping";
    }
    void otherWaysToStoreTheSameMotionAreNoError() {
        QFETCH(QString, recipe);
        QFETCH(QString, difference);
        make("compress mannequin.glb --tolerance-mm 0.05 -o a.ppk " + recipe);
        const QJsonValue walk = clipNamed(folder_->json("diff a.ppk mannequin.glb --clip Walk"), "Walk");
        QCOMPARE(textsOf(walk["differences"]), QStringList{difference});
        // An additive clip has its base's error too.
        QVERIFY2(walk["max_error_mm"].toDouble(1) < 0.2, qPrintable(QString::number(walk["max_error_mm"].toDouble())));
    }

    void whatIsLostCounts() {
        make("compress mannequin.glb --codec raw -o whole.ppk");
        make("compress mannequin.glb --codec raw --trim Wave:0-1 --drop-bone LeftShin -o less.ppk");
        const QJsonValue diff = folder_->json("diff whole.ppk less.ppk --mesh mannequin.glb");
        QCOMPARE(textsOf(diff["a"]["only_bones"]), QStringList{"LeftShin"});
        QCOMPARE(clipNamed(diff, "Walk")["worst_bone"], "LeftShin");
        QVERIFY(clipNamed(diff, "Walk")["max_error_mm"].toDouble() > 50);
        // Whichever is the longer, the shorter holds its end beside it.
        for (const QString sides : {"whole.ppk less.ppk", "less.ppk whole.ppk"}) {
            const QJsonValue wave = clipNamed(folder_->json("diff " + sides), "Wave");
            QCOMPARE(textsOf(wave["differences"]), QStringList{"length"});
            QVERIFY(wave["max_error_mm"].toDouble() > 50 && wave["worst_frame"].toInt() > 30);
        }

        // Two packs that play alike in place, and travel differently.
        folder_->write("far/arm.bvh", replaced(armBvh, "10.0 90 0", "40.0 90 0"));
        make("compress arm.bvh --unit cm --codec raw --root-motion Shoulder:x -o a.ppk");
        make("compress far --unit cm --codec raw --root-motion Shoulder:x -o b.ppk");
        QVERIFY(std::abs(errorMm("a.ppk b.ppk") - 300) < 0.1);
    }

    void gatesFailABuildAndSayWhy() {
        make("compress mannequin.glb --tolerance-mm 2 -o small.ppk");
        make("compress mannequin.glb --tolerance-mm 0.1 --rename Stand=Idle -o large.ppk");
        const QJsonValue diff = folder_->json("diff small.ppk large.ppk --fail-above-mm 5");
        const int growth = diff["growth_bytes"].toInt();
        QCOMPARE(growth, int(folder_->read("large.ppk").size() - folder_->read("small.ppk").size()));
        QCOMPARE(textsOf(diff["a"]["only_clips"]), QStringList{"Idle"});
        QCOMPARE(textsOf(diff["b"]["only_clips"]), QStringList{"Stand"});
        QVERIFY(clipNamed(diff, "Idle")["b"].isNull() && clipNamed(diff, "Idle")["max_error_mm"].isNull());

        const auto gate = [&](const QString& flags) { return folder_->run("diff small.ppk large.ppk " + flags); };
        QCOMPARE(gate(QString("--fail-above-growth-bytes %1").arg(growth)).status, 0);
        QCOMPARE(folder_->run("diff large.ppk small.ppk --fail-above-growth-percent 0").status, 0);
        const QList<std::pair<QString, const char*>> failing{
            {"--fail-above-mm 0.5", "error: large.ppk: 2 clips are above the limit of 0.5 mm; the worst is"},
            {QString("--fail-above-growth-bytes %1").arg(growth - 1), "larger than small.ppk, above the limit of"},
            {"--fail-above-growth-percent 5", "above the limit of 5%"},
            {"--fail-on-missing", "error: large.ppk: it lacks 1 clip ('Idle') of small.ppk"},
            {"--clip Idle --fail-above-mm 5", "no clip in common"}};
        for (const auto& [flags, message] : failing) {
            const Outcome outcome = gate(flags + " --json");
            QCOMPARE(outcome.status, 1);
            VERIFY_CONTAINS(outcome.errors, message);
            QCOMPARE(QJsonDocument::fromJson(outcome.output.c_str())["failures"].toArray().size(), 1);
        }
    }

    void oldPacksAndDatabasesAreCompared() {
        const QString folder = QDir::cleanPath(FIXTURES_DIR "/../../../codec/runtime/fixtures");
        const QJsonValue old = folder_->json(QString(R"(diff "%1/v1-raw.ppk" "%1/v1-quantized.ppk")").arg(folder));
        QCOMPARE(old["a"]["format_version"], 1);
        QVERIFY(old["max_error_mm"].toDouble() > 0 && old["growth_bytes"].toInt() < 0);

        make("database mannequin.glb -o moves.ppk --save-settings moves.json");
        const QJsonValue moves = folder_->json("diff moves.ppk moves.json");
        QCOMPARE(moves["a"]["kind"], "database");
        QCOMPARE(moves["clips"].toArray().size(), 3);
        QVERIFY(moves["max_error_mm"].toDouble() > 1 && moves["max_error_mm"].toDouble() < 100);
    }

    void badInputIsNamed() {
        make("compress arm.bvh -o arm.ppk");
        make("compress windup_ske.json -o rig.ppk");
        folder_->write("cut.ppk", folder_->read("arm.ppk").substr(0, 60));
        const QList<std::pair<const char*, const char*>> cases{
            {"arm.ppk cut.ppk", "1 error: cut.ppk: cannot read the pack"},
            {"arm.ppk gone.ppk", "1 error: gone.ppk: no such file"},
            {"arm.ppk rig.ppk", "1 error: rig.ppk: it holds a 2D rig"},
            {"arm.ppk knight.json", "1 error: knight.json: this is for sprites"},
            {"arm.ppk mannequin.glb", "1 error: arm.ppk: none of its bones has the name of one in mannequin.glb"},
            {"arm.ppk arm.ppk --mesh arm.bvh", "1 error: arm.bvh: it has no mesh"},
            {"arm.ppk arm.ppk --clip Run", "1 error: arm.ppk: there is no clip named 'Run'"},
            {"arm.ppk", "2 error: name two things to compare"},
            {"arm.ppk arm.ppk arm.ppk", "2 error: arm.ppk and 2 other files: a comparison takes two packs"},
            {"arm.ppk arm.ppk --unit cm", "2 error: --unit has no effect on packs"},
            {"arm.ppk arm.bvh --fail-above-growth-bytes 0", "2 error: a limit on growth needs two packs"}};
        for (const auto& [arguments, message] : cases)
            VERIFY_CONTAINS(folder_->said(QString("diff ") + arguments), message);
    }
};

QTEST_GUILESS_MAIN(DiffCliTest)
#include "diff_cli_test.moc"
