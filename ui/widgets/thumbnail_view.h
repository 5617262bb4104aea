#pragma once

#include "ui/document/jobs.h"

#include <QCache>
#include <QImage>
#include <QListView>
#include <QWidget>

#include <vector>

namespace swarmseg {

/// A list of small pictures with captions. A picture is made only once its item comes into view, on another
/// thread, and only so many are kept: a list of thousands costs no more than a short one.
class ThumbnailView : public QListView {
    Q_OBJECT

public:
    /// Is called on another thread. It may give several variants of the picture, each to fit the box.
    using Draw = std::function<std::vector<QImage>(QSize box, const std::stop_token& cancel)>;

    struct Source {
        /// Items with the same key have the same picture. One with an empty key has none.
        std::function<QString(const QModelIndex&)> keyOf;
        std::function<Draw(const QModelIndex&)> drawingOf;
    };

    ThumbnailView(Source source, QSize pictureSize, QWidget* parent = nullptr);

    void showVariant(std::size_t variant);
    /// Has every picture made anew.
    void forgetPictures();
    bool busy() const { return drawing_.busy(); }

    /// Null while it is being made; a null picture if that failed.
    const QImage* pictureOf(const QModelIndex& index);

private:
    Source source_;
    std::size_t variant_ = 0;
    QCache<QString, std::vector<QImage>> pictures_;
    Jobs drawing_;
};

} // namespace swarmseg
