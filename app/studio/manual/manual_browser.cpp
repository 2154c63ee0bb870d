#include "app/studio/manual/manual_browser.h"

#include "app/studio/manual/manual_page.h"

#include <QFileInfo>
#include <QImageReader>
#include <QTextBlock>

namespace posepress {
namespace {

constexpr int pageMarginPixels = 20;
constexpr std::chrono::milliseconds refitDelay{100};

} // namespace

ManualBrowser::ManualBrowser(QWidget* parent)
    : QTextBrowser(parent), refitting_(refitDelay, [this] { readPictures(); }) {
    setAccessibleName(tr("Manual page"));
    setFrameShape(QFrame::NoFrame);
    setOpenExternalLinks(true);
    // Or a picture that fits would make it appear, and then no longer fit.
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    QFont reading = font();
    reading.setPointSizeF(reading.pointSizeF() + 1);
    setFont(reading);
    document()->setDocumentMargin(pageMarginPixels);
    connect(this, &QTextBrowser::sourceChanged, this, &ManualBrowser::readPictures);
}

QVariant ManualBrowser::loadResource(int type, const QUrl& name) {
    if (type == QTextDocument::ImageResource) {
        // It holds the picture's place, so that the text does not move.
        QPixmap blank(fittedPixels(name));
        blank.fill(palette().color(QPalette::Window));
        blank.setDevicePixelRatio(devicePixelRatio());
        return blank;
    }
    page_ = page_.resolved(name);
    QFile file(page_.toLocalFile());
    if (!file.open(QFile::ReadOnly))
        return QString("<p>%1: %2</p>").arg(file.fileName().toHtmlEscaped(), file.errorString().toHtmlEscaped());
    const QString text = QString::fromUtf8(file.readAll());
    return file.fileName().endsWith(".md") ? manualHtml(text, font(), palette())
                                           : "<pre>" + text.toHtmlEscaped() + "</pre>";
}

void ManualBrowser::doSetSource(const QUrl& name, QTextDocument::ResourceType /*type*/) {
    const QUrl whole = page_.resolved(name);
    // As HTML, since Qt's own reading of Markdown has no anchors, and the history would not find its place again.
    if (const QFileInfo file(whole.toLocalFile()); file.isFile())
        QTextBrowser::doSetSource(whole, QTextDocument::HtmlResource);
    else
        emit linkMissed(file.fileName());
}

void ManualBrowser::resizeEvent(QResizeEvent* event) {
    QTextBrowser::resizeEvent(event);
    refitting_.start();
}

QSize ManualBrowser::fittedPixels(const QUrl& picture) const {
    const QSize size = QImageReader(page_.resolved(picture).toLocalFile()).size();
    if (size.isEmpty())
        return {0, 0};
    const int width = std::clamp(viewport()->width() - 2 * pageMarginPixels - 2, 1, size.width());
    return size * (width * devicePixelRatio() / size.width());
}

void ManualBrowser::readPictures() {
    QHash<QUrl, QSize> sizes;
    for (const QTextFormat& format : document()->allFormats()) {
        if (const QUrl name(format.toImageFormat().name()); !name.isEmpty())
            sizes[name] = fittedPixels(name);
    }
    const auto read = [sizes, page = page_](const Work& /*work*/) {
        QHash<QUrl, QImage> pictures;
        for (const QUrl& name : sizes.keys()) {
            if (const QImage whole(page.resolved(name).toLocalFile()); !whole.isNull())
                pictures[name] = whole.scaled(sizes[name], Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
        }
        return pictures;
    };
    pictureJob_.start({}, read, [this](const QHash<QUrl, QImage>& pictures) {
        for (const QUrl& name : pictures.keys()) {
            QPixmap picture = QPixmap::fromImage(pictures[name]);
            picture.setDevicePixelRatio(devicePixelRatio());
            document()->addResource(QTextDocument::ImageResource, document()->baseUrl().resolved(name), picture);
        }
        if (!pictures.isEmpty())
            document()->markContentsDirty(0, document()->characterCount());
    });
}

} // namespace posepress
