#include "codec/io/sprites/image_file.h"
#include "tests/app/cli/program_folder.h"
#include "tests/codec/sprites/generated_sprites.h"

using namespace posepress;
using namespace posepress::testing;

/// Runs the real program in a folder that holds sheet.png, a row of four frames of 48×96.
class SpriteCliTest : public QObject {
    Q_OBJECT

    std::optional<ProgramFolder> folder_;
    QByteArray output_;
    std::string errors_;

    int run(const QString& arguments) {
        const Outcome outcome = folder_->run(arguments);
        output_ = QByteArray::fromStdString(outcome.output);
        errors_ = outcome.errors;
        return outcome.status;
    }

    QJsonValue json(const QString& arguments) {
        if (run(arguments + " --json") != 0)
            throw std::runtime_error(errors_);
        return QJsonDocument::fromJson(output_).object();
    }

private slots:
    void init() {
        sprites::Image sheet({4 * 48, 96});
        int x = 0;
        for (const sprites::Frame& frame : stillLegs(4).frames)
            sheet.paste(frame.image, std::exchange(x, x + 48), 0);
        folder_.emplace().write("sheet.png", asText(sprites::encodePng(sheet)));
    }

    void compressesInspectsAndPosesTheSample() {
        std::filesystem::copy(SAMPLES_DIR "/knight.json", *folder_ / "");
        std::filesystem::copy(SAMPLES_DIR "/knight.png", *folder_ / "");
        const QJsonValue made = json("sprites knight.json -o out/knight");
        QCOMPARE(errors_, "");
        QCOMPARE(made["frame_bytes"].toInt(), 300 * 128 * 256 * 4);
        QVERIFY(made["texture_bytes"].toInt() < made["frame_bytes"].toInt() / 12);
        QCOMPARE(made["max_error"].toInt(-1), 0);
        QCOMPARE(json("inspect out/knight/sprites.ppk")["texture_bytes"], made["texture_bytes"]);
        QCOMPARE(json("inspect knight.json")["animations"], made["animations"]);
        QCOMPARE(json("pose out/knight/sprites.ppk --clip walk --time 0.1")["frame"].toInt(), 93);

        std::filesystem::remove(*folder_ / "out/knight/atlas-0.png");
        QCOMPARE(run("inspect out/knight/sprites.ppk"), 0);
        VERIFY_CONTAINS(errors_, "its page 'atlas-0.png' is missing");
    }

    void saysWhenItGuessesTheGrid() {
        QCOMPARE(run("sprites sheet.png -o out"), 0);
        VERIFY_CONTAINS(errors_, "warning: sheet.png: it is guessed to hold 48x96 frames");
        VERIFY_CONTAINS(output_.toStdString(), "every frame is exact");
        QCOMPARE(json("inspect sheet.png")["guessed_grid"]["width"].toInt(), 48);
    }

    void savedSettingsRebuildTheSameBytes() {
        const QJsonValue made =
            json("sprites sheet.png -o a --frame 48x96 --count 3 --chunk 16x8 --tolerance 2 --gutter 2 --trim-margin 1 "
                 "--max-page 256 --page-rounding power-of-two --alpha premultiplied --fps 30 --pivot 0.5,1 "
                 "--animation idle=0-2,pingpong --color-key #ff00ff --save-settings a.json --threads 1");
        QCOMPARE(made["cut"].toString(), "16x8 grid");
        QCOMPARE(made["animations"][0]["steps"].toInt(), 4);
        for (const char* again : {"sprites --settings a.json -o b --threads 2", "sprites a.json -o b"}) {
            QCOMPARE(run(again), 0);
            for (const std::string name : {"sprites.ppk", "sprites.json", "atlas-0.png"})
                QVERIFY(folder_->read("a/" + name) == folder_->read("b/" + name));
        }
        QCOMPARE(json("sprites a.json -o b --detail 0")["max_quads"].toInt(), 1);
    }

    void writesInspectsAndRebuildsKtx2Pages() {
        const QJsonValue exact = json("sprites sheet.png -o a --frame 48x96");
        QVERIFY(exact["psnr_db"].isNull());
        const QJsonValue plain = json("sprites sheet.png -o a --frame 48x96 --texture astc");
        QVERIFY(3 * plain["texture_bytes"].toInt() < exact["texture_bytes"].toInt());
        QVERIFY(plain["max_error"].toInt() > 0 && plain["psnr_db"].toDouble() > 10);
        QCOMPARE(plain["page_bytes"].toInt(), std::ssize(folder_->read("a/atlas-0.ktx2")));
        QVERIFY(!std::filesystem::exists(*folder_ / "a/atlas-0.png"));

        const QJsonValue made = json("sprites sheet.png -o a --frame 48x96 --texture astc --block 6x5 --mip-levels 2 "
                                     "--min-psnr 25 --zstd --save-settings a.json");
        QCOMPARE(made["gutter"].toInt(), 5);
        QVERIFY(made["psnr_db"].toDouble(99) >= 25 && made["mip_levels"][1].isObject());
        QCOMPARE(json("inspect a/sprites.ppk")["pages"], made["pages"]);
        QCOMPARE(json("inspect a/sprites.ppk")["texture_bytes"], made["texture_bytes"]);
        QCOMPARE(errors_, "");
        const QJsonDocument described =
            QJsonDocument::fromJson(QByteArray::fromStdString(folder_->read("a/sprites.json")));
        QCOMPARE(described["page_textures"][0], made["pages"][0]["texture"]);
        QCOMPARE(run("build a.json -o b/sprites.ppk"), 0);
        QVERIFY(folder_->read("a/sprites.sha256") == folder_->read("b/sprites.sha256"));

        folder_->write("b/atlas-0.ktx2", folder_->read("b/atlas-0.ktx2").substr(0, 300));
        QVERIFY(json("inspect b/sprites.ppk")["texture_bytes"].isNull());
        VERIFY_CONTAINS(errors_, "its page 'atlas-0.ktx2': the image is cut short");
        VERIFY_CONTAINS(errors_, "is a mix of exports");
        QCOMPARE(run("sprites a/atlas-0.ktx2 -o c"), 1);
        VERIFY_CONTAINS(errors_, "atlas-0.ktx2: a KTX2 texture is not read as a source");
        QCOMPARE(run("inspect a/atlas-0.ktx2"), 1);
        VERIFY_CONTAINS(errors_, "atlas-0.ktx2: a KTX2 texture is not read as a source");

        QCOMPARE(json("sprites a.json -o a --texture png")["texture_bytes"], exact["texture_bytes"]);
        QVERIFY(!std::filesystem::exists(*folder_ / "a/atlas-0.ktx2"));
        folder_->write("bc7.json",
                       R"({"posepress_sprites": 1, "sources": [{"path": "sheet.png"}], "texture": {"format": "bc7"}})");
        QCOMPARE(run("build bc7.json -o c/sprites.ppk"), 1);
        VERIFY_CONTAINS(errors_, "bc7.json: BC7 is not available");
    }

    void badInputLeavesEarlierOutputWhole() {
        QCOMPARE(run("sprites sheet.png -o out --frame 48x96"), 0);
        const std::string pack = folder_->read("out/sprites.ppk");
        folder_->write("cut.png", folder_->read("sheet.png").substr(0, 900));
        for (const auto& [arguments, status, message] :
             {std::tuple("sheet.png cut.png", 1, "cut.png: the image is cut short"),
              {"sheet.png --frame 500x96", 1, "lies outside the sheet"},
              {"sheet.png --animation a=2-4", 1, "they run from 0 to 3"},
              {"sheet.png --chunk 64 --max-page 64", 1, "does not fit on a page"},
              {"gone.png", 1, "gone.png: no such file"},
              {"sheet.png --frame 0x4", 2, "--frame must be"},
              {"sheet.png --color-key pink", 2, "--color-key must be"},
              {"sheet.png --animation 0-3", 2, "--animation must be"},
              {"sheet.png --method auto --chunk 8", 2, "for the grid method"},
              {"sheet.png --save-settings sheet.png", 2, "must end in .json"},
              {"sheet.png --texture bc7", 2, "BC7 is not available"},
              {"sheet.png --texture etc2", 2, "ETC2 is not available"},
              {"sheet.png --texture astc --block 7x7", 2, "--block must be 4x4, 5x4"},
              {"sheet.png --min-psnr 40", 2, "need --texture astc"},
              {"sheet.png --mip-levels 1", 2, "need --texture astc or rgba"},
              {"sheet.png --texture astc --block 8x8 --mip-levels 4 --max-page 64", 1, "too small for ASTC 8x8"},
              {"", 2, "name some images"}}) {
            QCOMPARE(run(QString("sprites -o out ") + arguments), status);
            VERIFY_CONTAINS(errors_, message);
            QVERIFY(folder_->read("out/sprites.ppk") == pack);
        }
    }
};

QTEST_GUILESS_MAIN(SpriteCliTest)
#include "sprite_cli_test.moc"
