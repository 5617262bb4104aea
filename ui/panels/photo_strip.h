#pragma once

#include "ui/document/photo_navigator.h"
#include "ui/widgets/thumbnail_view.h"

#include <QContextMenuEvent>
#include <QMouseEvent>
#include <QWheelEvent>

namespace swarmseg {

/// The project's photos as a row of thumbnails. A click opens one.
class PhotoStrip : public ThumbnailView {
    Q_OBJECT

public:
    PhotoStrip(const Document& document, PhotoNavigator& navigator, QWidget* parent = nullptr);

protected:
    void contextMenuEvent(QContextMenuEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    void markWanted();

    PhotoNavigator& navigator_;
    bool following_ = false;
};

} // namespace swarmseg
