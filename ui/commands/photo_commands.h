#pragma once

#include "ui/document/photo_navigator.h"

#include <QEvent>
#include <QWidget>

class QAction;
class QMenu;

namespace swarmseg {

/// Stepping through the project's photos, and removing one.
class PhotoCommands : public QObject {
    Q_OBJECT

public:
    /// They work only while `page` shows, since other pages need the keys for their lists.
    PhotoCommands(const Document& document, PhotoNavigator& navigator, QWidget* page);

    void addTo(QMenu& menu);

protected:
    bool eventFilter(QObject* page, QEvent* event) override;

private:
    void refresh();

    const Document& document_;
    const PhotoNavigator& navigator_;
    const QWidget* page_;
    QAction* next_;
    QAction* previous_;
    QAction* remove_;
};

} // namespace swarmseg
