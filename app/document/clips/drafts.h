#pragma once

#include "app/document/clips/results.h"
#include "app/document/common/job.h"

#include <map>

namespace posepress {

class ClipDocument;
class Comparison;
class PlaybackClock;

/// A few frames of a clip, really encoded with the newest settings and decoded by the runtime.
struct Draft {
    CompressionSettings settings;
    std::size_t firstFrame = 0;
    CompressedClip compressed;

    [[nodiscard]] bool covers(runtime::Playhead playhead) const {
        return playhead.frame >= firstFrame &&
               playhead.frame + (playhead.blend > 0 ? 1 : 0) < firstFrame + compressed.figures.frameCount;
    }
};

/// Gives a first result at once where a codec is slow: the frames around the playhead, for as long as the comparison
/// has none of the whole clip with these settings.
class Drafts : public QObject {
    Q_OBJECT

public:
    Drafts(const ClipDocument& document, const Comparison& comparison, const PlaybackClock& clock,
           QObject* parent = nullptr);

    /// Null for none.
    [[nodiscard]] const Draft* of(const ClipMethod& method) const;

signals:
    void changed();

private:
    struct Lane {
        Job job;
        std::optional<Draft> draft;
        std::optional<CompressionSettings> attempted;
        /// The most that the whole clip has taken.
        double wholeSeconds = 0;

        void clear();
    };

    void update();
    void start(Lane& lane, const CompressionSettings& settings);

    const Comparison& comparison_;
    const PlaybackClock& clock_;
    std::map<Codec, Lane> lanes_;
};

} // namespace posepress
