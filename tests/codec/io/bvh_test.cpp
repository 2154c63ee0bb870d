#include "codec/io/bvh/bvh_scanner.h"
#include "codec/io/bvh/space_guess.h"
#include "tests/codec/io/arm_bvh.h"
#include "tests/codec/io/figure_bvh.h"
#include "tests/codec/io/file_testing.h"

#include <QStringEncoder>

#include <random>

using namespace posepress;
using namespace posepress::testing;

class BvhTest : public QObject {
    Q_OBJECT

private slots:
    void readsJointsTipsAndTiming() {
        const Asset asset = importText("Arm Swing.BVH", armBvh);
        QCOMPARE(boneNames(asset.rig), QStringList({"Shoulder", "Elbow"}));
        VERIFY_AT(asset.rig.bones[1].tip.value(), 0.25, 0, 0);
        QCOMPARE(asset.clips.size(), 1U);
        QCOMPARE(asset.clips[0].name, "Arm Swing");
        QCOMPARE(asset.clips[0].fps, 30.0);
        QCOMPARE(asset.clips[0].durationSeconds, 2.0 / 30);
    }

    void readsFilesAsPeopleHaveThem_data() {
        QTest::addColumn<std::string>("text");
        QTest::newRow("clean") << std::string(armBvh);
        QTest::newRow("byte-order mark") << "\xEF\xBB\xBF" + std::string(armBvh);
        QTest::newRow("UTF-16") << QByteArray(QStringEncoder(QStringEncoder::Utf16LE,
                                                             QStringEncoder::Flag::WriteBom)(QString::fromUtf8(armBvh)))
                                       .toStdString();
        QTest::newRow("CRLF") << replaced(armBvh, "\n", "\r\n");
        QTest::newRow("CR") << replaced(armBvh, "\n", "\r");
        QTest::newRow("tabs") << replaced(armBvh, " ", "\t");
        QTest::newRow("blank lines") << replaced(armBvh, "\n", " \n\n");
        QTest::newRow("no last line end") << std::string(armBvh.substr(0, armBvh.size() - 1));
        QTest::newRow("other case") << replaced(replaced(replaced(armBvh, "JOINT", "joint"), "Site", "site"),
                                                "rotation", "ROTATION");
        QTest::newRow("brace after name") << replaced(armBvh, "Elbow\n  {", "Elbow{");
        QTest::newRow("decimal commas") << replaced(armBvh, ".", ",");
        QTest::newRow("exponents and signs") << replaced(armBvh, "10.0 90", "1E+1 +900e-1");
        QTest::newRow("tight colons") << replaced(armBvh, ": ", ":");
        QTest::newRow("Ctrl+Z and padding") << std::string(armBvh) + std::string("\x1A\0\0", 3);

        std::string all = "\xEF\xBB\xBF" + replaced(lowerCase(armBvh), "elbow\n  {", "Elbow{");
        for (const auto& [from, to] : {std::pair{"10.0", "+1.0E+001"}, {".", ","}, {" ", "\t "}, {"\n", "\t\r\r"}})
            all = replaced(all, from, to);
        QTest::newRow("all at once") << all;
    }

    void readsFilesAsPeopleHaveThem() {
        QFETCH(std::string, text);
        const Asset asset = importText("arm.bvh", text);
        VERIFY_AT(positionOf(asset, "Elbow", 0), 1.505, 1, 0);
        VERIFY_AT(positionOf(asset, "Elbow", 1), 0.1, 0.9 + 1.505, 0);
        // The turn about Y takes the arm to -Z, which the turn about Z before it leaves in place.
        VERIFY_AT(positionOf(asset, "Elbow", 2), 0, 0, -1.505);
    }

    void turnsInTheOrderOfTheChannels() {
        const Asset asset = importText("arm.bvh", replaced(armBvh, "Zrotation Yrotation", "Yrotation Zrotation"));
        VERIFY_AT(positionOf(asset, "Elbow", 2), 0, 1.505, 0);
    }

    void readsSixChannelsOnEveryJoint() {
        const std::string header = replaced(armBvh.substr(0, armBvh.find("Frames")), "3 Zrotation Xrotation Yrotation",
                                            "6 Zrotation Yposition Xrotation Xposition Yrotation Zposition") +
                                   "Frames: 1\nFrame Time: 0\n";
        const Asset asset = importText("a.bvh", header + "0 0 0 0 0 0 90 20 0 10 0 30");
        VERIFY_AT(positionOf(asset, "Elbow", 0, {1, 0, 0}), 0.1, 1.2, 0.3);
        QCOMPARE(listed(asset.warnings), "");
        VERIFY_CONTAINS(importText("a.bvh", header + "0 0 0 0 0 0 90 0 0 0 0 0").warnings.at(0),
                        "1 joint, such as 'Elbow', are always 0");
    }

    void readsNumbersToTheLastBit() {
        std::mt19937_64 random(7);
        for (int i = 0; i < 20'000; ++i) {
            std::string text = std::to_string(random()).substr(0, 1 + random() % 19);
            text.insert(random() % (text.size() + 1), std::string(random() % 8, '0'));
            text.insert(random() % (text.size() + 1), ".");
            text.insert(0, i % 2 == 0 ? "-" : "");
            const std::string row = text + " " + replaced(text, ".", ",");
            std::array<double, 2> values{};
            QCOMPARE(BvhScanner(row).row(values), 2U);
            QVERIFY2(values[0] == parseNumber(text) && values[1] == values[0], text.c_str());
        }
    }

    void refusesMoreJointsThanTheLimit() {
        const std::string deep = QByteArray("JOINT j { OFFSET 0 0 1\n").repeated(5000).toStdString();
        VERIFY_CONTAINS(importError("a.bvh", replaced(armBvh, "End Site", deep)), "more joints than the limit of 4096");
    }

    void movesJointsWithOnlyPositions() {
        const Asset asset = importText(
            "arm.bvh", replaced(armBvh, "3 Zrotation Xrotation Yrotation", "3 Xposition Yposition Zposition"));
        VERIFY_AT(positionOf(asset, "Elbow", 2), 0, 0, -0.45);
    }

    void keepsNamesWithSpacesAndAccents() {
        QCOMPARE(importText("a.bvh", replaced(armBvh, "Elbow", "coude pli\xC3\xA9")).rig.bones[1].name,
                 "coude pli\xC3\xA9");
        QCOMPARE(importText("a.bvh", replaced(armBvh, "Elbow", "pli\xE9")).rig.bones[1].name, "pli\xC3\xA9");
        QCOMPARE(importText("a.bvh", replaced(armBvh, "Elbow", "rig:Elbow")).rig.bones[1].name, "rig:Elbow");
    }

    void guessesTheUnitUnlessGiven() {
        const auto unitFor = [](std::string_view length) {
            return importText("a.bvh", replaced(replaced(armBvh, "150.5", length), "OFFSET 25", "OFFSET 0"))
                .metresPerUnit;
        };
        QCOMPARE(unitFor("2.4"), 1.0);
        QCOMPARE(unitFor("94"), 0.0254);
        QCOMPARE(unitFor("240"), 0.01);
        QCOMPARE(unitFor("2400"), 0.001);
        QCOMPARE(importText("a.bvh", armBvh).unitOrigin, UnitOrigin::Guessed);

        const Asset given = importText("a.bvh", armBvh, 0.002);
        QCOMPARE(given.unitOrigin, UnitOrigin::Given);
        VERIFY_AT(positionOf(given, "Elbow", 0), 0.301, 0.2, 0);
    }

    void guessesOneUnitForFilesOfLikeSize() {
        QVERIFY(guessUnit(120) != guessUnit(130));
        QVERIFY(guessUnits(std::array{130.0, 2.4, 120.0, 150.0}) == (std::vector{0.01, 1.0, 0.01, 0.01}));
    }

    void guessesTheUpAxisFromTheMotion() {
        const auto upOf = [](bool risesAlongZ, const char* first, const char* second) {
            return importText("a.bvh", figureBvh(risesAlongZ, first, second)).up;
        };
        QCOMPARE(upOf(false, "0 90 0 0", "0 90 300 0"), UpAxis::Y);
        QCOMPARE(upOf(true, "0 0 90 0", "0 -300 90 0"), UpAxis::Z);
        // In place and without a floor; turned by its root; and walking with offsets that rise along Z.
        QCOMPARE(upOf(true, "0 0 0 0", "0 0 0 5"), UpAxis::Z);
        QCOMPARE(upOf(false, "0 -50 90 90", "0 -300 90 90"), UpAxis::Z);
        QCOMPARE(upOf(true, "0 90 0 -90", "0 90 300 -90"), UpAxis::Y);
        // Lying on the floor, swimming, and falling forwards.
        QCOMPARE(upOf(false, "0 10 0 90", "0 10 0 90"), UpAxis::Y);
        QCOMPARE(upOf(false, "0 100 0 90", "0 100 400 90"), UpAxis::Y);
        QCOMPARE(upOf(false, "0 90 0 0", "0 5 90 90"), UpAxis::Y);
        QCOMPARE(importText("a.bvh", replaced(armBvh, "150.5 0 0", "0 0 150.5")).up, UpAxis::Y);
    }

    void standsUpACaptureWithZUpUnlessToldOtherwise() {
        const ScratchFolder folder;
        const auto file = folder.write("a.bvh", figureBvh(true, "0 0 90 0", "20 -300 90 0"));
        QCOMPARE(importAsset(file).upOrigin, UnitOrigin::Guessed);
        VERIFY_AT(positionOf(importAsset(file), "Head", 1), 0.2, 1.8, 3);
        const Asset given = importAsset(file, std::nullopt, nullptr, UpAxis::Y);
        QCOMPARE(given.upOrigin, UnitOrigin::Given);
        VERIFY_AT(positionOf(given, "Head", 1), 0.2, -3, 1.8);
    }

    void readsOneRowMoreThanStated() {
        const Asset asset = importText("a.bvh", replaced(armBvh, "Frames: 3", "Frames: 2") + "\n\n");
        VERIFY_AT(positionOf(asset, "Elbow", 2), 0, 0, -1.505);
        QCOMPARE(asset.clips[0].durationSeconds, 2.0 / 30);
        VERIFY_CONTAINS(listed(asset.warnings), "a.bvh: it has one row more than the 2 frames");
        VERIFY_CONTAINS(importError("a.bvh", std::string(armBvh) + "0 0\n"), "line 22: the row has 2 numbers");
    }

    void describesASkeletonWithoutFrames() {
        const std::string_view header = armBvh.substr(0, armBvh.find("0 100 0 0"));
        const Asset asset = importText("a.bvh", replaced(header, "Frames: 3", "Frames: 0"));
        QCOMPARE(asset.rig.bones.size(), 2U);
        QVERIFY(asset.clips.empty());
    }

    void namesTheLineOfAFault_data() {
        QTest::addColumn<std::string>("text");
        QTest::addColumn<std::string>("message");
        const auto add = [](const char* from, const char* to, const char* message) {
            QTest::newRow(message) << replaced(armBvh, from, to) << std::string(message);
        };
        add("Frames: 3", "Frames: 4", "line 21: the file is cut short after 3 of 4 frames");
        add("Frames: 3", "Frames: 1",
            "line 20: there are more rows than the 1 frame that 'Frames:' states; to keep them all, make that 3");
        add("10.0 90", "1,000.0 90", "line 20: expected a finite number, but found '1,000.0'");
        add("10.0 90", "- 90", "line 20: expected a finite number, but found '-'");
        add("10.0 90", "10.0-90", "line 20: expected a finite number, but found '10.0-90'");
        add("Frames: 3", "Frames: 3999999", "line 21: the file is cut short after 3 of 3999999");
        add("Frames: 3", "Frames: 99999999999", "line 17: 99999999999 frames are more than the limit");
        add("Frames: 3", "Frames: -3", "line 17: expected a whole number");
        add("0.033333", "0", "line 18: the frame time must be");
        add("10.0 90", "10.0", "line 20: the row has 8 numbers, but the joints have 9 channels");
        add("10.0 90", "10.0 90 1", "line 20: the row has 10 numbers");
        add("10.0 90", "nan 90", "line 20: expected a finite number, but found 'nan'");
        add("10.0 90", "1.#INF 90", "line 20: expected a finite number, but found '1.#INF'");
        add("10.0 90", "1e30 90", "clip 'arm': the translation of bone 'Shoulder' is larger than the limit");
        add("3 Zrotation", "3 Wrotation", "line 9: expected a channel");
        add("Xposition Yposition", "Xposition Xposition", "line 5: a channel is listed twice");
        add("    OFFSET 150.5 0 0\n", "", "line 9: expected 'OFFSET'");
    }

    void namesTheLineOfAFault() {
        QFETCH(std::string, text);
        QFETCH(std::string, message);
        VERIFY_CONTAINS(importError("arm.bvh", text), "arm.bvh: " + message);
        VERIFY_CONTAINS(importError("arm.bvh", replaced(text, "\n", "\r\n")), message);
        VERIFY_CONTAINS(importError("arm.bvh", replaced(text, "\n", "\r")), message);
    }

    void refusesEveryTruncation() {
        for (std::size_t size = 0; size + 1 < armBvh.size(); ++size)
            VERIFY_CONTAINS(importError("arm.bvh", armBvh.substr(0, size)), "arm.bvh: ");
    }
};

QTEST_APPLESS_MAIN(BvhTest)
#include "bvh_test.moc"
