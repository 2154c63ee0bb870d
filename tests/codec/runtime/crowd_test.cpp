#include "tests/codec/runtime/cutout/counted_memory.h"
#include "tests/codec/runtime/posed_figure.h"

#include <posepress/crowd.h>

#include <QTest>

#include <numeric>

using namespace posepress;
using namespace posepress::testing;
using runtime::Layer;
using runtime::LayerMode;

namespace {

struct Blended {
    std::vector<Transform> local;
    std::vector<float> weights;
};

/// With every decoder, which must agree.
Blended blended(const PosedFigure& figure, const std::vector<Layer>& layers) {
    std::vector<Blended> results;
    for (const runtime::Decoder decoder : everyDecoder) {
        Blended& result = results.emplace_back(
            Blended{std::vector<Transform>(figure.boneCount()), std::vector<float>(figure.skeleton().morphCount())});
        Blended scratch = result;
        if (!runtime::blendLayers(figure.skeleton(), layers.data(), static_cast<std::uint32_t>(layers.size()),
                                  {result.local.data(), result.weights.data()},
                                  {scratch.local.data(), scratch.weights.data()}, decoder) ||
            !areEqual(result.local, results.front().local) || result.weights != results.front().weights)
            qFatal("The layers are refused, or the decoders disagree");
    }
    return results.front();
}

using Values = Eigen::Matrix<float, 10, 1>;

Values valuesOf(const Transform& transform) {
    return Values::Map(&transform.rotation.x);
}

/// The plain weighted mean of some transforms.
Affine meanOf(const std::vector<std::pair<Transform, float>>& parts) {
    Values sum = Values::Zero();
    float total = 0;
    for (const auto& [transform, weight] : parts) {
        Values values = valuesOf(transform);
        values.head<4>() *= values.head<4>().dot(valuesOf(parts.front().first).head<4>()) < 0 ? -1 : 1;
        sum += values * weight;
        total += weight;
    }
    sum /= total;
    sum.head<4>().normalize();
    Transform mean;
    Values::Map(&mean.rotation.x) = sum;
    return toAffine(mean);
}

std::vector<Matrix> someBinds(std::uint32_t count) {
    std::vector<Matrix> binds;
    for (std::uint32_t joint = 0; joint < count; ++joint)
        binds.push_back(runtime::toMatrix({std::bit_cast<Quat>(turn(25.0 * joint, {1, 2, 0})),
                                           {0.1F, -0.3F, static_cast<float>(joint) / 9},
                                           {1, 2, 1}}));
    return binds;
}

} // namespace

class CrowdTest : public QObject {
    Q_OBJECT

    const PosedFigure figure_{everyKindOfTrack(40)};
    const runtime::Clip* clip_ = figure_.clip();

private slots:
    void oneLayerIsItsClipWhateverItsWeight() {
        const Blended result =
            blended(figure_, {{clip_, {9}, 0}, {clip_, {5, 0.5F}, 0.2F}, {clip_, {7}, NAN}, {.weight = 0}});
        QVERIFY(areEqual(result.local, poseAt(*clip_, {5, 0.5F})));
        QCOMPARE(result.weights, weightsAt(*clip_, {5, 0.5F}));
    }

    void layersAverageByWeightOnRigsOfEverySize() {
        for (const std::size_t boneCount : {1, 3, 4, 7, 8, 9, 21}) {
            const PosedFigure figure(swayingFigure(boneCount, 30));
            std::vector<float> mask(boneCount);
            std::iota(mask.begin(), mask.end(), 0.0F);
            std::ranges::transform(mask, mask.begin(), [](float bone) { return bone / 20; });
            std::vector<Transform> negated = figure.pose(29);
            for (Transform& bone : negated)
                Values::Map(&bone.rotation.x).head<4>() *= -1;
            const Blended result = blended(figure, {{figure.clip(), {3}, 2, LayerMode::Blend, mask.data()},
                                                    {figure.clip(), {14}, 0.5F},
                                                    {.weight = 1.5F, .pose = negated.data()}});
            for (std::size_t bone = 0; bone < boneCount; ++bone)
                QVERIFY(isNear(toAffine(result.local[bone]), meanOf({{figure.pose(3)[bone], 2 * mask[bone]},
                                                                     {figure.pose(14)[bone], 0.5F},
                                                                     {negated[bone], 1.5F}})));
        }
    }

    void whatHasNoWeightIsAtRest() {
        std::vector<Transform> rest(figure_.boneCount());
        figure_.skeleton().restPose(0, rest.data());
        QVERIFY(areEqual(blended(figure_, {}).local, rest));

        std::vector<float> mask(rest.size());
        runtime::setBranch(figure_.skeleton(), 10, 1, mask.data());
        QCOMPARE(mask, (std::vector<float>{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1}));
        const std::array morphMask{1.0F, 0.0F, 0.0F};
        const Blended result = blended(figure_, {{clip_, {11}, 0.4F, LayerMode::Blend, mask.data(), morphMask.data()}});
        for (std::size_t bone = 0; bone < rest.size(); ++bone)
            QVERIFY(isNear(toAffine(result.local[bone]), toAffine(bone < 10 ? rest[bone] : figure_.pose(11)[bone])));
        QCOMPARE(result.weights, (std::vector{weightsAt(*clip_, {11})[0], 0.25F, 0.0F}));
    }

    void anOverrideReplacesItsShareAfterAllThatBlend() {
        const Blended result = blended(figure_, {{clip_, {20}, 0.25F, LayerMode::Override}, {clip_, {4}, 7}});
        for (std::size_t bone = 0; bone < result.local.size(); ++bone)
            QVERIFY(isNear(toAffine(result.local[bone]),
                           meanOf({{figure_.pose(4)[bone], 3}, {figure_.pose(20)[bone], 1}})));
        QCOMPARE(result.weights[0], 0.75F * weightsAt(*clip_, {4})[0] + 0.25F * weightsAt(*clip_, {20})[0]);
        QCOMPARE(blended(figure_, {{clip_, {4}}, {clip_, {20}, 5, LayerMode::Override}}).weights,
                 weightsAt(*clip_, {20}));
    }

    void anAdditiveLayerAddsItsShare() {
        const std::vector differences(
            figure_.boneCount(), Transform{std::bit_cast<Quat>(turn(60, {1, 0, 1})), {0.2F, 0.4F, 0.6F}, {2, 3, 5}});
        const std::array morphs{0.5F, 0.5F, 0.5F};
        const Blended result = blended(
            figure_,
            {{clip_, {4}},
             {.weight = 0.5F, .mode = LayerMode::Additive, .pose = differences.data(), .weights = morphs.data()}});
        for (std::size_t bone = 0; bone < result.local.size(); ++bone) {
            const auto [rotation, at, scale] = figure_.pose(4)[bone];
            const Affine wanted =
                toAffine({rotation, {at.x + 0.1F, at.y + 0.2F, at.z + 0.3F}}) *
                toAffine({std::bit_cast<Quat>(turn(30, {1, 0, 1})), {}, {scale.x * 1.5F, scale.y * 2, scale.z * 3}});
            QVERIFY(isNear(toAffine(result.local[bone]), wanted));
        }
        QCOMPARE(result.weights[1], weightsAt(*clip_, {4})[1] + 0.25F);
    }

    void refusesALayerOfAnotherSkeleton() {
        const PosedFigure other(swayingFigure(14, 3));
        for (const Layer& layer : {Layer{other.clip()}, Layer{}}) {
            QVERIFY(!runtime::blendLayers(figure_.skeleton(), &layer, 1, {}, {}));
            const runtime::Character character{&figure_.skeleton(), &layer, 1};
            QCOMPARE(runtime::poseCharacters(&character, 1, {}), 0U);
        }
    }

    void placesAndSkinsRigsOfEverySize() {
        for (const Asset& asset :
             {swayingFigure(1, 9), swayingFigure(5, 9), swayingFigure(16, 9), everyKindOfTrack(9)}) {
            const PosedFigure figure(asset);
            const std::vector<Transform> local = figure.pose(6);
            const std::vector<Affine> wanted = figure.world(local);
            const std::vector<Matrix> binds = someBinds(figure.boneCount());
            std::vector<std::uint16_t> bones(binds.size());
            std::iota(bones.rbegin(), bones.rend(), std::uint16_t{0});
            for (const runtime::Decoder decoder : everyDecoder) {
                std::vector<Matrix> world(local.size()), skinning(world);
                figure.skeleton().localToWorld(local.data(), world.data(), {}, decoder);
                runtime::skinningMatrices({binds.data(), bones.data(), figure.boneCount()}, world.data(),
                                          skinning.data(), decoder);
                for (std::size_t joint = 0; joint < bones.size(); ++joint) {
                    QVERIFY(isNear(toAffine(world[joint]), wanted[joint]));
                    QVERIFY(isNear(toAffine(skinning[joint]), wanted[bones[joint]] * toAffine(binds[joint])));
                    for (const float* m : {world[joint].m, skinning[joint].m})
                        QVERIFY(m[3] == 0 && m[7] == 0 && m[11] == 0 && m[15] == 1);
                }
            }
        }
    }

    void aSubsetHoldsTheOtherBonesStill() {
        const runtime::Skeleton& skeleton = figure_.skeleton();
        const std::uint32_t count = figure_.boneCount();
        const std::array<std::uint16_t, 2> wanted{10, 2};
        std::vector<std::uint16_t> chosen(count), joints(count);
        const runtime::BoneSubset subset = runtime::chooseBones(skeleton, wanted.data(), 2, chosen.data());
        const std::vector<Matrix> binds = someBinds(count);
        const std::vector<Transform> held = figure_.pose(0);
        std::vector<Matrix> reduced(count);
        const runtime::Skin skin = runtime::reduceSkin(skeleton, {binds.data(), nullptr, count}, subset, held.data(),
                                                       reduced.data(), joints.data());
        QVERIFY(subset.count > 2 && subset.count < count && skin.jointCount == count);

        const std::vector<Transform> local = figure_.pose(17);
        std::vector<Transform> seen = held;
        for (const std::uint16_t bone : std::span(subset.bones, subset.count)) {
            QVERIFY(bone == 10 || bone == 2 || skeleton.isBelow(10, bone) || skeleton.isBelow(2, bone));
            seen[bone] = local[bone];
        }
        for (const runtime::Decoder decoder : everyDecoder) {
            std::vector<Matrix> world(count, Matrix{{NAN}}), skinning(count);
            skeleton.localToWorld(local.data(), world.data(), subset, decoder);
            runtime::skinningMatrices(skin, world.data(), skinning.data(), decoder);
            QVERIFY(std::isnan(world[12].m[0]));
            for (std::size_t joint = 0; joint < count; ++joint)
                QVERIFY(isNear(toAffine(skinning[joint]), figure_.world(seen)[joint] * toAffine(binds[joint])));
        }
        QCOMPARE(runtime::reduceSkin(skeleton, skin, {chosen.data(), 0}, held.data(), reduced.data(), joints.data())
                     .jointCount,
                 0U);
    }

    void aCrowdSplitsAnywhereAndNeverAllocates() {
        constexpr std::uint32_t size = 24;
        const std::uint32_t count = figure_.boneCount();
        const std::vector<Matrix> binds = someBinds(count);
        std::vector<std::array<Layer, 2>> layers(size);
        std::vector<Matrix> skinning(size * count);
        std::vector<runtime::Character> crowd;
        for (std::uint32_t index = 0; index < size; ++index) {
            layers[index] = {Layer{clip_, {index, 0.5F}}, Layer{clip_, {size - index}, 0.3F}};
            crowd.push_back({&figure_.skeleton(),
                             layers[index].data(),
                             2,
                             {},
                             {binds.data(), nullptr, count},
                             &skinning[index * count]});
        }
        const auto pose = [&](std::size_t first, std::uint32_t many) {
            std::array<Transform, 13> local, layer;
            std::array<Matrix, 13> world;
            return runtime::poseCharacters(&crowd[first], many, {local.data(), {layer.data()}, world.data()});
        };
        const std::size_t before = callsToNew();
        const std::uint32_t posed = pose(0, size);
        QVERIFY(callsToNew() == before && posed == size);
        const std::vector<Transform> last = blended(figure_, {layers.back()[0], layers.back()[1]}).local;
        QVERIFY(isNear(toAffine(skinning.back()), figure_.world(last).back() * toAffine(binds.back())));

        const std::vector<Matrix> whole = skinning;
        std::ranges::fill(skinning, Matrix{});
        parallelFor(size / 3, {4}, [&](std::size_t job, const Work&) { pose(3 * job, 3); });
        QVERIFY(std::ranges::equal(whole, skinning,
                                   [](const Matrix& a, const Matrix& b) { return std::ranges::equal(a.m, b.m); }));
    }
};

QTEST_APPLESS_MAIN(CrowdTest)
#include "crowd_test.moc"
