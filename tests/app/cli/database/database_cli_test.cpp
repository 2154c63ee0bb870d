#include "codec/io/database/database_project.h"
#include "codec/io/gltf/glb_writer.h"
#include "tests/app/cli/program_folder.h"
#include "tests/codec/database/walks.h"
#include "tests/codec/io/arm_bvh.h"
#include "tests/support/needs.h"

using namespace posepress;
using namespace posepress::testing;

namespace {

/// As version 1 was written, with every key. It must be read for ever.
constexpr std::string_view releasedSettings = R"({
  "posepress_database": 1,
  "sources": [
    {
      "path": "walks",
      "unit": "m"
    }
  ],
  "mesh": {
    "path": "body.glb"
  },
  "rms_mm": 7.5,
  "window_frames": 24,
  "threshold_mm": 3.0,
  "clusters": 2,
  "contact_bones": [
    "rFoot"
  ],
  "plant_speed_m_per_s": 0.2,
  "plants": [
    {
      "motion": "walk2",
      "bone": "rFoot",
      "frames": [
        [
          4,
          90
        ]
      ]
    }
  ]
}
)";

} // namespace

/// Runs the real program in a folder whose folder "walks" holds three files.
class DatabaseCliTest : public QObject {
    Q_OBJECT

    std::optional<ProgramFolder> folder_;

private slots:
    void init() {
        folder_.emplace();
        for (const Asset& asset : walkers(3)) {
            const Clip clip = resample(asset.rig, asset.clips[0]);
            folder_->write("walks/" + clip.name + ".glb", asText(toGlb(asset.rig, {&clip, 1})));
        }
    }

    void compressesAFolderAndDecodesIt() {
        const QJsonValue result = folder_->json("database walks -o a.ppk --rms-mm 5");
        QCOMPARE(result["bytes"].toInt(), std::ssize(folder_->read("a.ppk")));
        QVERIFY(result["rms_error_mm"].toDouble(99) <= 5 && result["planted_rms_error_mm"].toDouble(99) < 1);
        QCOMPARE(result["settings"]["contact_bones"], (QJsonArray{"lFoot", "rFoot"}));
        QCOMPARE(result["motions"][2]["name"], "walk3");

        folder_->json("decode a.ppk -o a.glb --clip walk2");
        const Vec3 decoded = positionOf(importAsset(*folder_ / "a.glb"), "lHand", 120);
        QVERIFY(distance(decoded, positionOf(walkers(2)[1], "lHand", 120)) < 0.02);
        const QJsonValue world = folder_->json("pose a.ppk --clip walk2 --time 1")["bones"]["lHand"]["world"];
        VERIFY_AT(decoded, world[12].toDouble(), world[13].toDouble(), world[14].toDouble());
        QCOMPARE(folder_->json("decode a.ppk -o a.glb --fps 30")["clips"][0]["frame_count"], 91);

        QCOMPARE(folder_->json("inspect a.ppk")["content"], "motion_database");
        QVERIFY(folder_->json("bench a.ppk --clip walk1")["ns_per_played_pose"].toDouble() > 0);
    }

    void savedSettingsRebuildThePack() {
        folder_->json("database walks -o a.ppk --clusters 2 --window-frames 20 --contact lFoot --save-settings a.json");
        folder_->json("database --settings a.json -o b.ppk --threads 1");
        QCOMPARE(folder_->read("b.ppk"), folder_->read("a.ppk"));
        QCOMPARE(folder_->json("database --settings a.json -o b.ppk --no-contacts")["planted_rms_error_mm"],
                 QJsonValue());
        VERIFY_CONTAINS(folder_->said("compress --settings a.json -o b.ppk"),
                        "are for a motion database, which 'posepress database' builds");
    }

    void theBoundOnTheWorstErrorIsSaved() {
        QCOMPARE(folder_->json("database walks -o a.ppk --rms-mm 5")["settings"]["max_mm"], 20);
        for (const QString flags : {"--max-mm 9", "--no-max"}) {
            const QJsonValue result = folder_->json("database walks -o a.ppk --save-settings a.json " + flags);
            QCOMPARE(result["max_error_mm"].toDouble() <= 9, flags != "--no-max");
            QCOMPARE(folder_->json("build a.json -o b.ppk")["settings"]["max_mm"],
                     flags == "--no-max" ? QJsonValue() : 9);
            QVERIFY(folder_->read("b.ppk") == folder_->read("a.ppk"));
        }
        QCOMPARE(folder_->run("database walks -o a.ppk --max-mm 9 --no-max").status, 2);
    }

    void theThresholdThatItReportsGivesTheSamePack() {
        const double thresholdMm = folder_->json("database walks -o a.ppk")["settings"]["threshold_mm"].toDouble();
        folder_->json("database walks -o b.ppk --threshold-mm " + QString::number(thresholdMm, 'g', 3));
        QVERIFY(folder_->read("b.ppk") == folder_->read("a.ppk"));
        folder_->json("database walks -o b.ppk --threshold-mm " + QString::number(thresholdMm / 2));
        QVERIFY(folder_->read("b.ppk") != folder_->read("a.ppk"));
    }

    void releasedSettingsAreReadAndWrittenWhole() {
        const std::filesystem::path file = folder_->write("a.json", releasedSettings);
        const DatabaseProject project = readDatabaseSettings(file);
        QCOMPARE(project.sources, (std::vector<Source>{{*folder_ / "walks", 1.0}}));
        QCOMPARE(project.settings,
                 database::asVersion1({7.5, 24, 3.0, 2, {{"rFoot"}}, 0.2, {{"walk2", {{"rFoot", {{4, 90}}}}}}}));
        QCOMPARE(databaseSettingsText(project, file), releasedSettings);

        const auto errorWith = [&](std::string_view from, std::string_view to) {
            return errorOf([&] {
                std::ignore = readDatabaseSettings(folder_->write("a.json", replaced(releasedSettings, from, to)));
            });
        };
        VERIFY_CONTAINS(errorWith("database\": 1", "database\": 3"), "a.json: saved by a newer Posepress");
        VERIFY_CONTAINS(errorWith("\"clusters\"", "\"cluster\""), "cluster");
        VERIFY_CONTAINS(errorWith("24", "2"), "from 4 to 256");
        VERIFY_CONTAINS(errorWith("90", "3"), "plants[0].frames");
    }

    void namesEveryFileOfAnotherSkeleton() {
        folder_->write("walks/a first.bvh", armBvh);
        folder_->write("walks/z/last.bvh", armBvh);
        const std::string said = folder_->said("database walks -o a.ppk");
        VERIFY_CONTAINS(
            said,
            "1 error: a motion database has one skeleton, but 2 files have another than walks/walk1.glb and 2 more:");
        VERIFY_CONTAINS(said, "\n  walks/a first.bvh: it has an extra bone 'Shoulder'\n  walks/z/last.bvh: ");
    }

    void aFailureLeavesTheOldPack() {
        folder_->write("a.ppk", "old");
        VERIFY_CONTAINS(folder_->said("database walks -o a.ppk --threshold-mm 90"),
                        "1 error: walks: an RMS error of 10 mm cannot be met");
        VERIFY_CONTAINS(folder_->said("database walks -o a.ppk --contact lFoot --no-contacts"), "2 error:");
        QCOMPARE(folder_->read("a.ppk"), "old");
        const std::string source = folder_->read("walks/walk1.glb");
        QCOMPARE(folder_->run("database walks -o walks/walk1.glb").status, 1);
        QCOMPARE(folder_->read("walks/walk1.glb"), source);
    }

    void comparesMethodsOnTheSkinToo() {
        const QJsonValue comparison =
            folder_->json("database " SAMPLES_DIR "/mannequin.glb -o a.ppk --compare")["comparison"];
        VERIFY_CONTAINS(comparison["verdict"].toString().toStdString(), " wins: ");
        QVERIFY(comparison["points"].toArray().size() >= 5);
        QVERIFY(comparison["points"][1]["skin_rms_error_mm"].toDouble() > 0);
    }

    void realCapturesKeepTheirFeet() {
        SKIP_WITHOUT_CORPUS();
        QString arguments = "database -o a.ppk --unit cm";
        for (const char* name : {"02_01", "05_16", "07_12", "09_10", "13_11", "13_32"})
            arguments += QString(" \"%1/mocap/%2.bvh\"").arg(corpusFolder().c_str(), name);
        const QJsonValue result = folder_->json(arguments);
        QCOMPARE(result["settings"]["contact_bones"], (QJsonArray{"rFoot", "lFoot"}));
        QVERIFY(result["ratio"].toDouble() > 30 && result["planted_rms_error_mm"].toDouble(99) < 2);
        QVERIFY(result["max_error_mm"].toDouble(999) <= 40);
    }
};

QTEST_GUILESS_MAIN(DatabaseCliTest)
#include "database_cli_test.moc"
