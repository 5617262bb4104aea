#pragma once

#include "ui/document/photo_navigator.h"

class QMenu;

namespace swarmseg {

/// Stepping through the project's photos, and removing one.
class PhotoCommands : public QObject {
    Q_OBJECT

public:
    PhotoCommands(const Document& document, PhotoNavigator& navigator, QObject* parent);

    void addTo(QMenu& menu);
};

} // namespace swarmseg
