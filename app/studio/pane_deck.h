#pragma once

#include "codec/skeletal/settings.h"
#include "viewers/pose.h"
#include "widgets/heat_scale.h"

#include <QWidget>

class QHBoxLayout;

namespace posepress {

class ClipDocument;
class Comparison;
class Library;
class PaneCaption;
class PlaybackClock;
class PoseView;

/// The viewport: a captioned pane for the original and one for each lossy codec, all at the clock's time.
class PaneDeck : public QWidget {
    Q_OBJECT

public:
    PaneDeck(ClipDocument& document, const Comparison& comparison, const PlaybackClock& clock,
             QWidget* parent = nullptr);

    /// Each shows or hides a pane.
    [[nodiscard]] QList<QAction*> paneActions() const;
    [[nodiscard]] QList<QAction*> displayActions() const { return {showMesh_, showBones_, showHeat_}; }
    [[nodiscard]] QList<QAction*> cameraActions() const { return {frame_, follow_}; }

    /// Call it when the comparison has another clip.
    void showClip();
    void setHeatScale(const HeatScale& scale);
    void setSelectedRow(std::optional<std::size_t> row);

private:
    struct Pane {
        /// Nothing for the original.
        std::optional<Codec> codec;
        PaneCaption* caption;
        QAction* toggle;
    };

    void makeActions();
    [[nodiscard]] QWidget* makeView();
    void addPane(std::optional<Codec> codec, const QString& title, const QString& summary);
    [[nodiscard]] Pose poseFor(const Pane& pane) const;

    void updatePanes();
    void updateCaptions();
    void updateDisplay();
    void updatePoses();
    void updateFollowing();
    void frameClip();

    ClipDocument& document_;
    const Comparison& comparison_;
    const PlaybackClock& clock_;
    QHBoxLayout* captions_;
    std::vector<Pane> panes_;
    /// Null without OpenGL.
    PoseView* view_ = nullptr;
    HeatScale scale_;
    /// As the user wants it. Where there is no mesh to see, the bones are shown regardless.
    PoseDisplay display_;
    /// Tells a new character from another clip of the same.
    std::weak_ptr<const Library> shownLibrary_;

    QAction* showMesh_ = nullptr;
    QAction* showBones_ = nullptr;
    QAction* showHeat_ = nullptr;
    QAction* frame_ = nullptr;
    QAction* follow_ = nullptr;
};

} // namespace posepress
