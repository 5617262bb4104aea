#pragma once

#include <QFrame>
#include <QString>
#include <functional>

class QLabel;
class QPushButton;

namespace swarmseg {

/// A message that stays until it is dismissed or replaced.
class Banner : public QFrame {
    Q_OBJECT

public:
    explicit Banner(QWidget* parent = nullptr);

    void showFailure(const QString& text);
    void hideFailure();
    /// An empty notice takes back the last one, but not a failure.
    void showNotice(const QString& text);
    /// With a button that hides it and calls `then`.
    void showQuestion(const QString& text, const QString& answer, const std::function<void()>& then);
    QString text() const;
    /// With its text on one line.
    int unwrappedWidth() const;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void display(const QString& text, bool isFailure);

    QLabel* label_;
    QPushButton* answer_;
    std::function<void()> then_;
    bool isFailure_ = false;
};

} // namespace swarmseg
