#include "ui/panels/photo_strip.h"

#include "core/formats/images/photo_reader.h"
#include "core/formats/images/pictures.h"
#include "core/workflows/project/project_photos.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

#include <QAbstractListModel>
#include <QContextMenuEvent>
#include <QItemSelection>
#include <QItemSelectionModel>
#include <QMenu>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QWheelEvent>

namespace swarmseg {
namespace {

/// Reads each row from the project when it is asked for.
class PhotoListModel : public QAbstractListModel {
public:
    PhotoListModel(const Document& document, QObject* parent)
        : QAbstractListModel(parent), document_(document)
    {
        connect(&document_, &Document::changed, this, [this] {
            if (const int count = static_cast<int>(photoCount(document_.project())); count != count_) {
                beginResetModel();
                count_ = count;
                endResetModel();
            }
        });
    }

    int rowCount(const QModelIndex& parent) const override { return parent.isValid() ? 0 : count_; }

    QVariant data(const QModelIndex& index, int role) const override
    {
        if (std::cmp_greater_equal(index.row(), photoCount(document_.project())) ||
            (role != Qt::DisplayRole && role != Qt::ToolTipRole)) {
            return {};
        }
        const Shared<PhotoEntry> entry = photoAt(document_.project(), index.row());
        const Path file = fileOf(entry->photo);
        const QString name = file.empty() ? PhotoStrip::tr("Pasted picture")
                                          : toQString(escapedText(file.filename().native()));
        if (role == Qt::DisplayRole) {
            return entry->isMarked() ? "✎ " + name : name;
        }
        return plainToolTip(file.empty() ? name : toQString(escapedText(file.native())));
    }

private:
    const Document& document_;
    int count_ = 0;
};

ThumbnailView::Source thumbnailsOf(const Document& document)
{
    return {[&document](const QModelIndex& index) {
                const bool exists = std::cmp_less(index.row(), photoCount(document.project()));
                return exists ? "file:" + toQString(fileOf(photoAt(document.project(), index.row())->photo))
                              : QString();
            },
            [&document](const QModelIndex& index) -> ThumbnailView::Draw {
                return [source = photoAt(document.project(), index.row())->photo.source](
                           QSize box, const std::stop_token& cancel) {
                    const auto* file = std::get_if<LinkedFile>(&source);
                    const std::shared_ptr<const Photo> photo =
                        file != nullptr ? std::make_shared<Photo>(readPhoto(file->path, cancel))
                                        : std::get<std::shared_ptr<const Photo>>(source);
                    return std::vector{toThumbnail({photo}, box, cancel)};
                };
            }};
}

} // namespace

PhotoStrip::PhotoStrip(const Document& document, PhotoNavigator& navigator, QWidget* parent)
    : ThumbnailView(thumbnailsOf(document), {90, 56}, parent), navigator_(navigator)
{
    setObjectName("photos");
    setAccessibleName(tr("The project's photos"));
    QListView::setModel(new PhotoListModel(document, this));
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setFixedHeight(gridSize().height() + horizontalScrollBar()->sizeHint().height());
    connect(selectionModel(), &QItemSelectionModel::selectionChanged, this,
            [this](const QItemSelection& chosen) {
                if (!following_ && !chosen.isEmpty()) {
                    navigator_.turnTo(chosen.front().top());
                }
            });
    connect(&navigator_, &PhotoNavigator::wantedChanged, this, &PhotoStrip::markWanted);
    connect(&document, &Document::changed, this, &PhotoStrip::markWanted);
    connect(&document, &Document::opened, this, &ThumbnailView::forgetPictures);
}

void PhotoStrip::markWanted()
{
    const QScopedValueRollback following(following_, true);
    selectionModel()->setCurrentIndex(model()->index(static_cast<int>(navigator_.wanted()), 0),
                                      QItemSelectionModel::ClearAndSelect);
    viewport()->update();
}

void PhotoStrip::mousePressEvent(QMouseEvent* event)
{
    if (event->button() == Qt::LeftButton && indexAt(event->pos()).isValid()) {
        QListView::mousePressEvent(event);
    }
}

void PhotoStrip::wheelEvent(QWheelEvent* event)
{
    horizontalScrollBar()->setValue(horizontalScrollBar()->value() - event->angleDelta().x() -
                                    event->angleDelta().y());
}

void PhotoStrip::contextMenuEvent(QContextMenuEvent* event)
{
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    if (const QModelIndex index = indexAt(event->pos()); index.isValid()) {
        menu->addAction(tr("&Remove from the Project"), this,
                        [this, row = index.row()] { navigator_.remove(row); });
    }
    menu->addActions(actions());
    menu->popup(event->globalPos());
}

} // namespace swarmseg
