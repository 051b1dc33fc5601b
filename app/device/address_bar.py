import flet as ft


def current(page):
    return page.route


def on_change(page, cb):
    pass


def push(r):
    ft.context.page.navigate(r)


def replace(r):
    push(r)


def back(r):
    push(r)
