#pragma once

#include "app/document/common/delay.h"
#include "app/document/common/job.h"

#include <QTextBrowser>

namespace posepress {

/// Shows the manual's Markdown files, with pictures that fit its width.
class ManualBrowser : public QTextBrowser {
    Q_OBJECT

public:
    explicit ManualBrowser(QWidget* parent = nullptr);

    QVariant loadResource(int type, const QUrl& name) override;

signals:
    /// A link leads to a file that is not installed, such as an example among the source code.
    void linkMissed(const QString& fileName);

protected:
    void doSetSource(const QUrl& name, QTextDocument::ResourceType type) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    /// Empty for a file that is no picture.
    [[nodiscard]] QSize fittedPixels(const QUrl& picture) const;
    /// In the background, since that takes longer than all else on a page.
    void readPictures();

    /// Unlike source(), it is already the new page while that is being laid out.
    QUrl page_;
    Delay refitting_;
    Job pictureJob_;
};

} // namespace posepress
