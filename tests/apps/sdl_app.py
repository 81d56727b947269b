"""A game that never stands still, with two buttons. It needs pygame, so it runs from our own virtual environment."""

import pygame

pygame.init()
screen, clock, font = pygame.display.set_mode((400, 300)), pygame.time.Clock(), pygame.font.Font(None, 24)
buttons = {"Play": pygame.Rect(40, 240, 120, 36), "Options": pygame.Rect(240, 240, 120, 36)}
pygame.display.set_caption("Game")
x = 0
while True:
    for event in pygame.event.get():
        if event.type == pygame.KEYDOWN:
            pygame.display.set_caption(pygame.key.name(event.key))
        for label, box in buttons.items():
            if event.type == pygame.MOUSEBUTTONDOWN and box.collidepoint(event.pos):
                pygame.display.set_caption(label)
    screen.fill("midnightblue")
    x = (x + 17) % 360
    pygame.draw.circle(screen, "gold", (20 + x, 100), 14)
    for label, box in buttons.items():
        pygame.draw.rect(screen, "steelblue", box)
        text = font.render(label, True, "white")
        screen.blit(text, text.get_rect(center=box.center))
    pygame.display.flip()
    clock.tick(60)
