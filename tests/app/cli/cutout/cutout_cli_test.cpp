#include "tests/app/cli/program_folder.h"

using namespace posepress;
using namespace posepress::testing;

/// Runs the real program in a folder that holds the sample rig.
class CutoutCliTest : public QObject {
    Q_OBJECT

    std::optional<ProgramFolder> folder_;

    std::string run(const QString& arguments, const char* program = POSEPRESS_PROGRAM) {
        return folder_->said(arguments, program);
    }
    QJsonValue json(const QString& arguments) { return folder_->json(arguments); }

private slots:
    void init() {
        folder_.emplace();
        for (const char* file :
             {"windup_ske.json", "windup_tex.json", "windup_tex.png", "tentacle.glb", "koi.json", "koi.atlas"})
            std::filesystem::copy(std::filesystem::path(SAMPLES_DIR) / file, *folder_ / "");
    }

    void compressesInEachPrecision() {
        const QJsonValue raw = json("compress windup_ske.json -o raw.ppk --codec raw");
        QCOMPARE(raw["armature"], "windup");
        QCOMPARE(raw["max_error_px"], 0);
        QCOMPARE(raw["bytes"].toInt(), std::ssize(folder_->read("raw.ppk")));
        const QJsonValue tolerant = json("compress windup_ske.json -o a.ppk --tolerance-px 2");
        QVERIFY(tolerant["max_error_px"].toDouble() > 0.5 && tolerant["max_error_px"].toDouble() <= 2);
        QVERIFY(tolerant["bytes"].toInt() < raw["bytes"].toInt());
        QCOMPARE(tolerant["raw_bytes"], raw["bytes"]);
        const QJsonValue coarse = json("compress windup_ske.json -o a.ppk --rotation-bits 4");
        QCOMPARE(coarse["codec"], "quantized");
        QVERIFY(coarse["max_error_px"].toDouble() >
                100 * json("compress windup_ske.json -o a.ppk --codec quantized")["max_error_px"].toDouble());
        VERIFY_CONTAINS(run("compress windup_tex.png -o a.ppk --armature lantern"),
                        "'lantern', 1 animation, tolerance 0.25 px");
    }

    void takesASpineRigInAChosenSkin() {
        const QJsonValue result = json("compress koi.atlas -o a.ppk --skin night --save-settings a.posepress.json");
        QVERIFY(result["max_error_px"].toDouble() > 0.1 && result["max_error_px"].toDouble() <= 0.25);
        const QJsonValue body = json("pose a.ppk --clip swim --time 0.5")["slots"][1];
        QVERIFY(body["image"] == "night-body" && body["vertices"].toArray().size() == 45);
        const QJsonValue listed = json("inspect a.ppk");
        QVERIFY(listed["skins"][1]["worn"].toBool() && listed["clips"][0]["events"][0]["audio"] == "bubble.ogg");
        json("compress a.posepress.json -o b.ppk");
        QCOMPARE(folder_->read("b.ppk"), folder_->read("a.ppk"));
        VERIFY_CONTAINS(run("inspect koi.json"), "koi.json: Spine '4.2.00'");
        VERIFY_CONTAINS(run("compress koi.json -o a.ppk --skin noon"), "no skin 'noon'; it has 'default' and 'night'");
    }

    void posesInspectsAndTimesThePack() {
        json("compress windup_ske.json -o a.ppk --codec raw");
        // At the top of its jump the toy is upside down.
        const QJsonValue pose = json("pose a.ppk --clip somersault --time 0.83333333");
        const QJsonArray hips = pose["bones"]["hips"]["world"].toArray();
        QCOMPARE(hips.size(), 6);
        QVERIFY(std::abs(hips[0].toDouble() + 1) < 1e-4 && std::abs(hips[5].toDouble() + 246) < 1e-3);
        QCOMPARE(pose["slots"][13]["image"], "eyes shut");
        VERIFY_CONTAINS(run("pose a.ppk --clip walk --time 100 --loop"), "frame 24\n");
        QCOMPARE(json("inspect a.ppk")["clips"][3]["name"], "somersault");
        VERIFY_CONTAINS(run("inspect a.ppk"), "tracking");
        QCOMPARE(json("inspect windup_ske.json")["armatures"][2]["name"], "parasol");
        const QJsonValue times = json("bench a.ppk --clip walk");
        QVERIFY(times["ns_per_pose"].toDouble() > 0 && times["clips"].toArray().size() == 1);
    }

    void rebuildsAPackFromItsSettings() {
        json("compress windup_ske.json -o a.ppk --clip wave --scale-bits 7 --save-settings a.json --threads 1");
        json("compress --settings a.json -o b.ppk");
        json("compress a.json -o c.ppk");
        QCOMPARE(folder_->read("b.ppk"), folder_->read("a.ppk"));
        QCOMPARE(folder_->read("c.ppk"), folder_->read("a.ppk"));
        const QJsonValue overridden = json("compress --settings a.json -o b.ppk --tolerance-px 1");
        QVERIFY(overridden["tolerance_px"] == 1 && overridden["clips"].toArray().size() == 1);
        VERIFY_CONTAINS(run("compress a.json -o b.ppk --save-settings a.json"), "is an input");
        VERIFY_CONTAINS(run("compress tentacle.glb --settings a.json -o b.ppk"), "these settings are for a 2D rig");
    }

    void makesThePacksThatTheExampleGamePlays() {
        for (const char* file : {"mannequin.glb", "knight.json", "knight.png"})
            std::filesystem::copy(std::filesystem::path(SAMPLES_DIR) / file, *folder_ / "");
        json("compress mannequin.glb -o hero.ppk --clip Wave");
        json("sprites knight.json -o .");
        json("compress windup_ske.json -o toy.ppk");
        json("compress windup_ske.json -o lantern.ppk --armature lantern");
        const std::string played = run("hero.ppk sprites.ppk toy.ppk lantern.ppk", GAME_LOOP_PROGRAM);
        const auto world = [&](const QString& arguments, const char* bone, int element) {
            return json("pose " + arguments)["bones"][bone]["world"][element].toDouble();
        };
        // The sword is in the left hand, and is still there at the moment when the right takes it.
        for (const QString time : {"0.50", "1.00"}) {
            const QString hero = "hero.ppk --time " + time, toy = "toy.ppk --clip walk --time " + time;
            VERIFY_CONTAINS(
                played,
                QString::asprintf("%s s: sword %.4f %.4f %.4f m, lantern %.2f %.2f px, 18 rig quads", qPrintable(time),
                                  world(hero, "LeftHand", 12), world(hero, "LeftHand", 13), world(hero, "LeftHand", 14),
                                  world(toy, "hand_near", 4) + 150 * time.toDouble(), world(toy, "hand_near", 5))
                    .toStdString());
        }
        QVERIFY(played.starts_with("0 0.02 s: sword") && played.find(" in 0 quads") == std::string::npos);
        QVERIFY(played.find(QString::asprintf("1.50 s: sword %.4f", world("hero.ppk --time 1.5", "LeftHand", 12))
                                .toStdString()) == std::string::npos);
        // The attack starts at frame 120 and shows each for 33 ms.
        VERIFY_CONTAINS(played.substr(played.find("0.50 s:"), 110), "sprite frame 135 in ");
        VERIFY_CONTAINS(run("toy.ppk sprites.ppk toy.ppk lantern.ppk", GAME_LOOP_PROGRAM), "1 cannot read the pack");
    }

    void refusesWhatHasNoMeaning() {
        json("compress windup_ske.json -o a.ppk");
        const std::string sources = folder_->read("windup_tex.png") + folder_->read("windup_tex.json");
        const QString rig = "compress windup_ske.json -o b.ppk ";
        const std::tuple<QString, char, const char*> cases[]{
            {rig + "--tolerance-mm 1", '2', "--tolerance-mm is for 3D clips"},
            {rig + "--fps 30", '2', "--fps is for 3D clips"},
            {rig + "--codec smallest-three", '2', "for 3D clips"},
            {rig + "--codec raw --tolerance-px 1", '2', "no effect on the raw codec"},
            {rig + "--scale-bits 8 --tolerance-px 1", '2', "either it or them"},
            {"compress tentacle.glb -o b.ppk --armature a", '2', "--armature is for a 2D rig"},
            {"compress tentacle.glb -o b.ppk --tolerance-px 1", '2', "--tolerance-px is for a 2D rig"},
            {"compress windup_ske.json -o other_ske.json", '2', "named like a source file"},
            {"pose a.ppk --time 0", '2', "choose an animation"},
            {rig + "--armature x", '1', "windup_ske.json: there is no armature 'x'; it has 'windup', "},
            {rig + "--clip x", '1', "there is no animation 'x'"},
            {rig + "--save-settings windup_tex.json", '1', "is an input"},
            {"compress windup_ske.json -o windup_tex.png", '1', "is an input"},
            {"compress none_ske.json -o b.ppk", '1', "none_ske.json: no such file"},
            {"decode a.ppk -o a.glb", '1', "it holds a 2D rig"}};
        for (const auto& [arguments, status, message] : cases) {
            const std::string text = run(arguments);
            VERIFY_CONTAINS(text, message);
            QCOMPARE(text[0], status);
        }
        QVERIFY(!std::filesystem::exists(*folder_ / "b.ppk"));
        QVERIFY(folder_->read("windup_tex.png") + folder_->read("windup_tex.json") == sources);
    }
};

QTEST_GUILESS_MAIN(CutoutCliTest)
#include "cutout_cli_test.moc"
