#include "codec/clip/process/recipe.h"
#include "tests/support/generated_clips.h"

#include <QTest>

using namespace posepress;
using namespace posepress::testing;

class RecipeTest : public QObject {
    Q_OBJECT

    static Library threeClips() {
        Asset asset = swayingFigure(3, 31);
        asset.file = "a.glb";
        asset.clips.resize(3, asset.clips[0]);
        asset.clips[0].name = "idle";
        asset.clips[1].name = "walk";
        asset.clips[2].name = "run";
        return Library({asset});
    }

private slots:
    void stepsKeepToTheirStagesAndReplaceOrMerge() {
        Recipe recipe;
        for (const Step& step :
             Recipe{ChooseClips{{{"run"}}}, SetRate{60}, SetUnit{0.01}, ChooseClips{{{"idle"}}}, SetRate{10}})
            addStep(recipe, step);
        QVERIFY(recipe == (Recipe{SetUnit{0.01}, SetRate{10}, ChooseClips{{{"run"}, {"idle"}}}}));
        setStep(recipe, ChooseClips{{{"walk"}}});
        QCOMPARE(describe(recipe.back()), "Clips in the Pack: walk");
    }

    void aRecipeLeavesWhatWasImportedAsItIs() {
        const Library imported = threeClips();
        Library prepared = imported;
        QVERIFY(applyRecipe({SetRate{10}, ChooseClips{{{"run"}, {"idle"}}}}, prepared).empty());
        QCOMPARE(prepared.packedClips(), (std::vector<std::size_t>{0, 2}));
        QCOMPARE(prepared.sample(1).frameCount, 11U);
        QCOMPARE(imported.packedClips().size(), 3U);
        QCOMPARE(imported.sample(1).frameCount, 31U);
    }

    void aStepThatCannotApplyIsNamedAndPassedOver() {
        Library library = threeClips();
        const std::vector<StepFault> faults = applyRecipe({SetRate{10}, ChooseClips{{{"run"}, {"jump"}}}}, library);
        QCOMPARE(faults.size(), 1U);
        QCOMPARE(faults[0].step, 1U);
        QVERIFY(faults[0].cause.starts_with("a.glb: there is no clip named 'jump'"));
        QCOMPARE(library.packedClips().size(), 3U);
    }

    void aUnitIsForItsSources() {
        std::vector<Source> sources{{"a"}, {"b"}, {"c"}};
        applyRecipe({SetUnit{0.5}, SetUnit{0.01, {1}}, SetRate{10}}, sources);
        QVERIFY(sources == (std::vector<Source>{{"a", 0.5}, {"b", 0.01}, {"c", 0.5}}));
    }
};

QTEST_APPLESS_MAIN(RecipeTest)
#include "recipe_test.moc"
