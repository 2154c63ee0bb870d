#include "tests/codec/bindings/c/open_handles.h"

#include <algorithm>
#include <span>

namespace rt = posepress::runtime;
using posepress::testing::c_api::bakedRigPath;

class CRigDrawingTest : public QObject {
    Q_OBJECT

    ppk_pack pack_{};
    ppk_rig rig_{};
    ppk_rig_pose pose_{};

private slots:
    void init() {
        SUCCEEDS(ppk_pack_open_file(&pack_, bakedRigPath, nullptr));
        SUCCEEDS(ppk_rig_open(&rig_, &pack_, nullptr));
        SUCCEEDS(ppk_rig_pose_open(&pose_, &rig_, nullptr));
    }

    void cleanup() {
        SUCCEEDS(ppk_rig_pose_close(&pose_));
        SUCCEEDS(ppk_rig_close(&rig_));
        SUCCEEDS(ppk_pack_close(&pack_));
    }

    void drawsWhatTheRuntimeDoes() {
        rt::PackFile file;
        rt::CutoutRig rig;
        rt::CutoutPose pose;
        QVERIFY(file.read(bakedRigPath) && rig.open(file.pack()) && pose.create(rig) && pose.setSkin(1));
        rig.animation(1).samplePose({3, 0.5F}, pose);
        pose.solve();
        std::array<rt::CutoutVertex, 45> wanted;
        pose.placeImage(pose.images()[1], wanted.data());

        std::uint32_t skin = 0;
        const ppk_playhead playhead{3, 0.5F};
        ppk_rig_frame frame{};
        ppk_rig_counts limits{}, drawn{};
        SUCCEEDS(ppk_rig_find_skin(&rig_, "night", 5, &skin));
        SUCCEEDS(ppk_rig_pose_add_skin(&pose_, skin));
        SUCCEEDS(ppk_rig_sample_pose(&rig_, 1, &playhead, &pose_));
        SUCCEEDS(ppk_rig_pose_solve(&pose_, &frame));
        SUCCEEDS(ppk_rig_get_draw_limits(&rig_, &limits));
        std::vector<ppk_rig_vertex> vertices(limits.vertices);
        std::vector<std::uint32_t> indices(limits.indices);
        std::vector<ppk_rig_part> parts(limits.parts, {0, 0, 0, ~0U, 0, 0, 0, 0});
        ppk_rig_buffers buffers{vertices.data(), indices.data(), parts.data(), nullptr, 0, limits};
        SUCCEEDS(ppk_rig_pose_draw(&pose_, &buffers, nullptr, &drawn));
        QVERIFY(drawn.parts == 5 && parts[1].blend == PPK_SLOT_NORMAL && parts[1].vertex_count == wanted.size());
        QVERIFY(std::ranges::equal(std::as_bytes(std::span(vertices).subspan(parts[1].first_vertex, wanted.size())),
                                   std::as_bytes(std::span(wanted))));

        const ppk_page_size size{1, 1};
        buffers.page_sizes = &size;
        GIVES(ppk_rig_pose_draw(&pose_, &buffers, nullptr, &drawn), PPK_TOO_SMALL);
        buffers.page_count = 1;
        --buffers.capacity.indices;
        GIVES(ppk_rig_pose_draw(&pose_, &buffers, nullptr, &drawn), PPK_TOO_SMALL);
        GIVES(ppk_rig_pose_draw(&pose_, nullptr, nullptr, &drawn), PPK_BAD_POINTER);
        GIVES(ppk_rig_pose_set_skin(&pose_, 2), PPK_BAD_INDEX);
    }

    void givesEventsInParts() {
        std::array<std::uint32_t, 2> indices{};
        std::uint32_t count = 0;
        GIVES(ppk_rig_events_between(&rig_, 1, 0.1, 1.3, PPK_LOOP, 0, indices.data(), 2, &count), PPK_TOO_SMALL);
        QVERIFY(count == 3 && indices[0] == 1 && indices[1] == 0);
        ppk_rig_event event{};
        SUCCEEDS(ppk_rig_get_event(&rig_, 1, 1, &event));
        QVERIFY(event.seconds == 0.4 && event.number == 1.8F && event.bone == PPK_NONE && event.name.length == 6);
        GIVES(ppk_rig_get_event(&rig_, 1, 2, &event), PPK_BAD_INDEX);
        GIVES(ppk_rig_get_event_count(&rig_, 2, &count), PPK_BAD_INDEX);
    }
};

QTEST_GUILESS_MAIN(CRigDrawingTest)
#include "c_rig_drawing_test.moc"
