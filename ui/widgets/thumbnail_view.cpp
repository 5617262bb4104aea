#include "ui/widgets/thumbnail_view.h"

#include "ui/widgets/theme.h"

#include <QBrush>
#include <QPainter>
#include <QStyle>
#include <QStyleOptionViewItem>
#include <QStyledItemDelegate>

#include <tbb/task_arena.h>

namespace swarmseg {
namespace {

constexpr int thumbnailPadding = 4;

class ThumbnailDelegate : public QStyledItemDelegate {
public:
    explicit ThumbnailDelegate(ThumbnailView& view) : QStyledItemDelegate(&view), view_(view) {}

    QSize sizeHint(const QStyleOptionViewItem& /*option*/, const QModelIndex& /*index*/) const override
    {
        return view_.gridSize();
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        const bool selected = view_.selectionModel()->isSelected(index);
        const QPalette& palette = view_.palette();
        const QRect inner = option.rect.adjusted(thumbnailPadding, thumbnailPadding, -thumbnailPadding, 0);
        const QRect frame(inner.topLeft(), view_.iconSize());
        painter->save();
        painter->setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
        painter->setPen(Qt::NoPen);
        painter->setBrush(selected ? palette.highlight() : QBrush());
        painter->drawRoundedRect(option.rect.adjusted(1, 1, -1, -1), 4, 4);
        painter->fillRect(frame, backdropColor(palette));
        if (const QImage* picture = view_.pictureOf(index); picture != nullptr && picture->isNull()) {
            painter->setPen(palette.placeholderText().color());
            painter->drawText(frame, Qt::AlignCenter, ThumbnailView::tr("unreadable"));
        } else if (picture != nullptr) {
            painter->drawImage(QStyle::alignedRect(Qt::LeftToRight, Qt::AlignCenter,
                                                   picture->size().scaled(frame.size(), Qt::KeepAspectRatio),
                                                   frame),
                               *picture);
        }
        painter->setPen((selected ? palette.highlightedText() : palette.text()).color());
        painter->drawText(
            inner.adjusted(0, frame.height(), 0, 0), Qt::AlignCenter,
            option.fontMetrics.elidedText(index.data().toString(), Qt::ElideMiddle, inner.width()));
        painter->restore();
    }

private:
    ThumbnailView& view_;
};

} // namespace

ThumbnailView::ThumbnailView(Source source, QSize pictureSize, QWidget* parent)
    : QListView(parent), source_(std::move(source))
{
    setItemDelegate(new ThumbnailDelegate(*this));
    setIconSize(pictureSize);
    setGridSize(pictureSize + QSize(2 * thumbnailPadding, 2 * thumbnailPadding + fontMetrics().height()));
    setFlow(LeftToRight);
    setResizeMode(Adjust);
    setUniformItemSizes(true);
    setFrameShape(NoFrame);
    setEditTriggers(NoEditTriggers);
    setHorizontalScrollMode(ScrollPerPixel);
    setVerticalScrollMode(ScrollPerPixel);
    // Painting asks for the first picture that is missing.
    connect(&drawing_, &Jobs::busyChanged, viewport(), [this] { viewport()->update(); });
}

void ThumbnailView::showVariant(std::size_t variant)
{
    variant_ = variant;
    viewport()->update();
}

void ThumbnailView::forgetPictures()
{
    drawing_.cancel();
    pictures_.clear();
    viewport()->update();
}

const QImage* ThumbnailView::pictureOf(const QModelIndex& index)
{
    const QString key = source_.keyOf(index);
    if (const std::vector<QImage>* variants = pictures_.object(key)) {
        return &(*variants)[std::min(variant_, variants->size() - 1)];
    }
    if (key.isEmpty() || drawing_.busy()) {
        return nullptr;
    }
    constexpr int screensKept = 3;
    pictures_.setMaxCost(screensKept * qsizetype{width() / gridSize().width() + 2} *
                         (height() / gridSize().height() + 2));
    drawing_.add(
        [this, key, draw = source_.drawingOf(index), box = iconSize() * devicePixelRatioF()](const Job& job) {
            std::vector<QImage> variants(1);
            try {
                tbb::task_arena(1).execute(
                    [&] { variants = draw(box, job.cancel); }); // The other cores are the open photo's.
            } catch (const std::exception&) {                   // Opening the photo says why.
                variants = {QImage()};
            }
            job.post([this, key, variants] { pictures_.insert(key, new std::vector(variants)); });
        });
    return nullptr;
}

} // namespace swarmseg
