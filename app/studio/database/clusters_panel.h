#pragma once

#include "app/studio/database/motion_preview.h"

#include <QWidget>

class QLabel;

namespace posepress {

class ClusterMap;
class PlaybackClock;

/// The library's windows by cluster, with the one at the playhead marked.
class ClustersPanel : public QWidget {
    Q_OBJECT

public:
    ClustersPanel(const DatabaseDocument& document, const MotionPreview& preview, const PlaybackClock& clock,
                  QWidget* parent = nullptr);

    [[nodiscard]] ClusterMap& map() const { return *map_; }

signals:
    void visitRequested(std::size_t motion, std::size_t frame);

private:
    void showClusters();
    void showPlayhead();
    [[nodiscard]] QString describeChoice() const;
    [[nodiscard]] QString describeWindow(std::size_t window) const;

    const DatabaseDocument& document_;
    const MotionPreview& preview_;
    const PlaybackClock& clock_;
    QLabel* note_;
    ClusterMap* map_;
};

} // namespace posepress
