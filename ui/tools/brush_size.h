#pragma once

#include <QObject>
#include <QWidget>

namespace swarmseg {

/// The diameter that the stroke tools share, in pixels of the photo.
class BrushSize : public QObject {
    Q_OBJECT

public:
    int diameter() const { return diameter_; }

    void set(double diameter);
    /// Does nothing once the user has chosen a size for a photo of this size.
    void suggest(double diameter);
    void forgetChoice() { isChosen_ = false; }
    void step(int direction);

    /// A slider, with the number below it.
    QWidget* makeControl();

Q_SIGNALS:
    void changed();

private:
    int diameter_ = 20;
    bool isChosen_ = false;
};

} // namespace swarmseg
